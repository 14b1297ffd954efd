"""Times River's Hoeffding Tree, test-then-train, on rows that are already in memory.

Usage: python river_tree.py FILE.csv MAX_ROWS. Prints JSON.
"""

import csv
import itertools
import json
import sys
import time

from river.tree import HoeffdingTreeClassifier


def parse_cell(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


with open(sys.argv[1], newline="") as file:
    reader = csv.reader(file)
    column_names = next(reader)[:-1]
    rows = [
        (
            {name: parse_cell(cell) for name, cell in zip(column_names, cells) if cell != "?"},
            cells[-1],
        )
        for cells in itertools.islice(reader, int(sys.argv[2]))
    ]

nominal = {name for row, _ in rows for name, value in row.items() if isinstance(value, str)}
tree = HoeffdingTreeClassifier(nominal_attributes=sorted(nominal))
correct_count = 0
start = time.perf_counter()
for row, label in rows:
    correct_count += tree.predict_one(row) == label
    tree.learn_one(row, label)
seconds = time.perf_counter() - start
print(
    json.dumps(
        {
            "accuracy": correct_count / len(rows),
            "rules": tree.n_leaves,
            "speed": len(rows) / seconds,
        }
    )
)
