"""Short drills on loopback. tools/drill runs the long ones."""

from drills import conductor
from drills.faults import KINDS
from drills.schedule import Fault
from drills.stage import Setting

BY_NAME = {kind.name: kind for kind in KINDS}


def drill(setting, *rounds):
    """A round names faults that strike together, each at another node."""
    plan = [
        [Fault(BY_NAME[name], (number + place) % 3, number) for place, name in enumerate(names.split())]
        for number, names in enumerate(rounds)
    ]
    report = conductor.drill(setting, plan, sum(map(len, plan)), rows=1000, rate=100)
    print(report)
    return report


def test_faults_on_mariadb_leave_each_row_exactly_once(tmp_path):
    report = drill(
        Setting("mysql", tmp_path, loopback=True),
        "freeze",
        "restart-actors replace-dictionaries",
        "lose-commit-reply kill crash-redis",
        "restart-database storm crash-kafka",
    )
    assert report.violations == {}
    assert report.faults.total() == 9


def test_a_row_that_kills_each_node_is_parked_alone_on_postgresql(tmp_path):
    report = drill(
        Setting("postgresql", tmp_path, loopback=True),
        "poison",
        "lose-commit-reply kill replace-dictionaries",
    )
    assert report.violations == {}
    assert report.figures["of them poisoned, and parked"] == 1


def test_the_checker_catches_a_binary_without_the_claim_token_check(tmp_path):
    # Some of the commits that it hits only add extracted fields, and count no row.
    rounds = ["lose-verdicts-reply"] * 5
    report = drill(Setting("postgresql", tmp_path, loopback=True, token_check=False), *rounds)
    assert "rows without exactly one outcome" in report.violations
