from pytest import approx

from tests.corpora import topical


def of_kind(findings, kind):
    return [row for row in findings if row["kind"] == kind]


def test_flipped_labels_are_the_most_suspect(warehouse):
    rows = topical(300, own=0.5)
    flipped = {index: "BCA"["ABC".index(rows[index][1])] for index in (7, 50, 123, 200, 288)}
    warehouse.load([(text, flipped.get(index, label)) for index, (text, label) in enumerate(rows)])
    suspects = of_kind(warehouse.audit(top=5), "mislabelled")
    assert {row["name"]: row["other_class"] for row in suspects} == {
        f"text:{index + 1}": rows[index][1] for index in flipped
    }


def test_copies_are_found_and_those_across_classes_come_first(warehouse):
    rows = topical(60, length=80)
    copies = [rows[0], (rows[1][0], "C"), (rows[3][0] + " w1", "A"), (rows[4][0] + " w1 w2", "A")]
    warehouse.load([*rows, *copies, ("", "A"), ("", "B")])
    findings = warehouse.audit(save="first")

    def pairs(kind):
        return [(row["name"], row["other_name"]) for row in of_kind(findings, kind)]

    assert pairs("duplicate") == [("text:62", "text:2"), ("text:61", "text:1")]
    assert pairs("near-duplicate") == [("text:64", "text:5"), ("text:63", "text:4")]
    cosine = warehouse.query("from similar_docs(64, 1)")[0]["similarity"]
    assert of_kind(findings, "near-duplicate")[0]["score"] == approx(cosine)
    assert len(warehouse.query("from findings where run = 'first'")) == len(findings)


def test_a_tiny_corpus_can_be_audited(warehouse):
    warehouse.load([("same", "A"), ("same", "B")])
    assert warehouse.audit().column("kind") == ["duplicate"]
