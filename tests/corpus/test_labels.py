import pytest

from sqlfs import UsageError


def sizes(warehouse):
    return dict(warehouse.query("select class, docs from classes").rows)


def rows(*labels):
    return [(f"word{number} {label}", label) for number, label in enumerate(labels)]


def test_spellings_are_one_class_under_the_commonest(warehouse):
    change = warehouse.load(
        rows("Good", "good", "good", "ＧＯＯＤ", "1", "1.0", "1.0", "01", "1.1", "1.10")
    )
    assert sizes(warehouse) == {"good": 4, "1.0": 3, "01": 1, "1.1": 1, "1.10": 1}
    assert "'1', 'Good', 'ＧＯＯＤ' as '1.0', 'good', 'good'" in change.notes[0]


def test_the_stored_spelling_holds_everywhere(warehouse):
    warehouse.load([("red", "Warm"), ("blue", "1"), ("grey", "dull")])
    change = warehouse.load([("pink", "warm"), ("rose", "warm"), ("leaf", "Green")], append=True)
    assert sizes(warehouse) == {"Warm": 3, "1": 1, "dull": 1, "Green": 1}
    assert change.notes[-1] == "New classes: 'Green'."
    assert warehouse.evaluate([("red", "WARM"), ("blue", "1.0")]).accuracy == 1
    assert warehouse.top(class_="warm", versus="1.0").column("class")[0] == "Warm"
    assert warehouse.remove(classes="DULL").removed == 1


def test_the_option_keeps_them_apart_and_is_remembered(warehouse):
    warehouse.load(rows("US", "us"), keep_spellings=True)
    warehouse.load(rows("Us"), append=True)
    assert sizes(warehouse) == {"US": 1, "us": 1, "Us": 1}
    with pytest.raises(UsageError, match="Unknown class"):
        warehouse.top(class_="uS")
