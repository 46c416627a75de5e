-- One row per word that leans on another, and so makes a fragment at one end of a phrase or both.
create or replace view internal.function_words as
with lists (words, may_start, may_end) as (
    values
        (
            '的 地 得 着 之 是 在 和 与 及 或 跟 把 被 给 让 对 从 向 于 以 为 将 就 也 还 都 又 才 而 但'
            || ' 个 这 那 我 你 他 她 它 我们 你们 他们 其 该 等等 啊 吧 呢 吗 嘛 呀 啦 哦 哈 么 就是 还是'
            || ' 也是 都是 真是 但是 可是 而且 不过 因为 所以 如果 虽然 然后 结果 以及 或者 并 并且'
            || ' 这个 那个 这么 那么 怎么 什么 的话 一下 居然 竟然 真的 实在 已经 所 则 却'
            || ' the a an of to in on at by for from with as and or but if so than that this'
            || ' these those is are was were be been am do does did has have had will would can'
            || ' could should may i me my we our you your he his she her it its they them their'
            || ' there what which who how why when where about into any some i''m i''ve it''s'
            || ' that''s s t',
            false,
            false
        ),
        (
            '不 没 没有 很 太 挺 真 最 更 超 非常 特别 比较 有点 不是 不太 不会 不能 再 再也 不再 一直 有 会'
            || ' 要 能 可 应 可以 一 一个 两个 一点 一份 一次 等 第 每 各 只 只有 比 一些'
            || ' not no very too most more don''t doesn''t didn''t isn''t'
            || ' can''t won''t hasn''t haven''t',
            true,
            false
        ),
        ('了 过 中 上 下 里 后 时 内 们 到 小时 分钟 点 月 日 年 元 块 岁 份 种 些', false, true)
)

select unnest(string_split(words, ' ')) as word, may_start, may_end from lists;
