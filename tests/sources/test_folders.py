import os
import shutil
import tarfile
import zipfile

import pytest

from sqlfs.errors import SourceError
from sqlfs.sources.trees import ZIP_UTF8_FLAG


@pytest.fixture
def corpus(write, tmp_path):
    for name, text in {"A/1": "one", "A/deep/2": "two", "B/3": "", "README": "about"}.items():
        write(f"corpus/{name}", text)
    for name in "A/.DS_Store", "A/._1", "B/Thumbs.db", "__MACOSX/A/x":
        write(f"corpus/{name}", b"\0\1\x80")
    return tmp_path / "corpus"


def test_the_class_is_the_folder_under_the_source(read, corpus):
    result = read(corpus)
    assert result.names == ["A/1", "A/deep/2", "B/3"]
    assert result.pairs == [("one", "A"), ("two", "A"), ("", "B")]
    assert result.skipped == [("README", "no class")]


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar"])
@pytest.mark.parametrize("top", [".", "corpus"])
def test_an_archive_reads_like_its_folder(read, corpus, tmp_path, kind, top):
    root = corpus if top == "." else tmp_path
    archive = shutil.make_archive(tmp_path / "packed", kind, root, top)
    assert read(archive).documents == read(corpus).documents


def test_tables_side_by_side_in_an_archive_are_tables(read, tmp_path, body, pairs):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("data/a.csv", body)
        archive.writestr("data/README", "about")
    result = read(tmp_path / "a.zip")
    assert (result.pairs, result.skipped) == (pairs, [("data/README", "not a table")])


def test_file_names_in_gbk_are_decoded(read, write, tmp_path):
    for name in "体育新闻/比赛.txt", "财经新闻/股票.txt":
        write(os.fsdecode(name.encode("gbk")), "x")
    assert read(tmp_path).names == ["体育新闻/比赛.txt", "财经新闻/股票.txt"]


def test_a_parent_of_train_and_test_is_refused(read, write, tmp_path):
    for name in "train/A/1", "train/B/1", "test/A/1", "test/B/1":
        write(name, "x")
    with pytest.raises(SourceError, match=r"such as .*/train"):
        read(tmp_path)


def test_a_flat_folder_can_be_classified_but_not_loaded(read, write, tmp_path):
    write("1.txt", "words")
    assert read(tmp_path, labelled=False).pairs == [("words", None)]
    with pytest.raises(SourceError, match="no class folders"):
        read(tmp_path)


def test_files_that_are_not_text_fail_the_read_or_are_skipped(read, write, corpus):
    write("corpus/B/photo.png", b"\x89PNG" + bytes(range(256)))
    (corpus / "B/gone").symlink_to("nowhere")
    (corpus / "B/loop").symlink_to(corpus)
    with pytest.raises(SourceError, match=r"(?s)B/gone .*B/photo\.png .*--skip-bad"):
        read(corpus)
    assert read(corpus, skip_bad=True).names == ["A/1", "A/deep/2", "B/3"]


@pytest.fixture
def legacy_zip(tmp_path):
    """A zip whose names are in a code page, and not marked as anything."""

    def legacy_zip(classes, encoding):
        class Member(zipfile.ZipInfo):
            def _encodeFilenameFlags(self):  # noqa: N802
                return self.filename.encode(encoding), self.flag_bits & ~ZIP_UTF8_FLAG

        with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
            for label in classes:
                archive.writestr(Member(f"{label}/1.txt"), "words")
        return tmp_path / "a.zip"

    return legacy_zip


@pytest.mark.parametrize(
    ("classes", "encoding"),
    [
        ("好评 差评", "gbk"),
        ("小说 体育", "gbk"),
        ("男 女", "gbk"),
        ("功能 體育", "big5"),
        ("好评 café", "utf-8"),
    ],
)
def test_unmarked_names_in_a_zip_are_judged_together(read, legacy_zip, classes, encoding):
    result = read(legacy_zip(classes.split(), encoding))
    assert {label for _, label in result.pairs} == set(classes.split())
    assert len(result.notes) == (encoding != "utf-8")


@pytest.mark.parametrize(
    ("classes", "encoding"), [("小说 食品", "gb18030"), ("политика здоровье", "cp1251")]
)
def test_the_named_encoding_reaches_names(read, legacy_zip, classes, encoding):
    path = legacy_zip(classes.split(), encoding)
    with pytest.raises(SourceError, match=f"a.zip holds a name .*--encoding {encoding}"):
        read(path)
    assert {label for _, label in read(path, encoding=encoding).pairs} == set(classes.split())


def test_a_name_that_is_wrongly_marked_as_utf8_is_said_to_be(read, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("好评/1.txt", "words")
    path.write_bytes(path.read_bytes().replace("好评".encode(), "好评差".encode("gbk")))
    with pytest.raises(SourceError, match="marked as UTF-8 but is not"):
        read(path)


@pytest.mark.parametrize("named", ["utf-8", "utf-16"])
def test_an_encoding_that_cannot_be_that_of_the_names_leaves_them_alone(read, legacy_zip, named):
    result = read(legacy_zip(["好评", "差评"], "gbk"), encoding=named)
    assert result.names == ["好评/1.txt", "差评/1.txt"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data, at: data[:at],
        lambda data, at: data[: at + 100],
        lambda data, at: data[:at] + b"x" * 512 + data[at + 512 :],
        lambda data, at: data[:at] + b"\0" * 512 + data[at + 512 :],
        lambda data, at: data + data,
    ],
    ids=["cut before", "cut inside", "overwritten", "zeroed", "joined"],
)
def test_a_tar_that_ends_early_is_refused(read, write, corpus, tmp_path, spoil):
    path = shutil.make_archive(tmp_path / "whole", "tar", corpus)
    with tarfile.open(path) as archive:
        at = archive.getmembers()[-2].offset
    spoilt = write("a.tar", spoil((tmp_path / "whole.tar").read_bytes(), at))
    with pytest.raises(SourceError, match=r"a\.tar is .*damaged"):
        read(spoilt, skip_bad=True)


@pytest.mark.parametrize("method", ["ZIP_DEFLATED", "ZIP_BZIP2", "ZIP_LZMA", "ZIP_ZSTANDARD"])
@pytest.mark.parametrize("names", [["A/1", "B/2"], ["rows.csv"]])
def test_a_damaged_member_is_named_under_any_compression(read, tmp_path, method, names):
    path, content = tmp_path / "corpus.zip", "text,class\n" + "one two,A\nthree four,B\n" * 50
    with zipfile.ZipFile(path, "w", getattr(zipfile, method)) as archive:
        for name in names:
            archive.writestr(name, content)
    assert read(path).pairs
    data, start = path.read_bytes(), zipfile.sizeFileHeader + len(names[0])
    path.write_bytes(data[: start + 4] + b"\xff" * 12 + data[start + 16 :])
    with pytest.raises(SourceError, match="cannot be read"):
        read(path)
