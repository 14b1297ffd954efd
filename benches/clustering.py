#!/usr/bin/env python3
"""Evaluates `hoeffding-rules cluster` against River's clusterers, on streams with known clusters.

Usage: benches/clustering.py [--seeds N] [--river-seeds N] [--command PATH]

It needs `cargo build --release`, and `pip install river numpy`. River's clusterers get columns
scaled to a variance of one, means for missing values, and categories as indicators. CluStream is
given the cluster count. The others take none, so each runs with four radii and keeps its best.
After 2,000 rows, each row is assigned before it is learned from. Times are CPU times.
River's are for those rows, already in memory, and the CLI's include reading the file.
"""

import argparse
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from cluster_streams import (
    DRIFTING_FAMILIES,
    STATIONARY_FAMILIES,
    generate_drifting_stream,
    generate_stationary_stream,
)
from river import cluster, metrics

WINDOW_SIZE, WARM_UP_ROWS, MAX_DETECTION_DELAY = 1000, 2000, 3000
LONG_ROW_COUNT, SHORT_ROW_COUNT = 200_000, 4000
MIN_ROWS_PER_SECOND = 700  # Slower River runs are aborted.


def run_cli(cli_path, stream):
    """Returns the CLI's report on `stream`, and its rows per second including parsing."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "stream.csv"
        stream.write_csv(path)
        start_cpu_time = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        arguments = [cli_path, "cluster", path, "--target", "group", "--order", "time", "--json"]
        report = json.loads(subprocess.run(arguments, check=True, capture_output=True).stdout)
        end_cpu_time = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        return report, len(stream.labels) / (end_cpu_time - start_cpu_time)


def get_scored_windows(report):
    return [point for point in report["curve"] if point["row"] >= WARM_UP_ROWS + WINDOW_SIZE]


def compute_count_accuracy(report, stream):
    get_true_count = lambda row: len(set(stream.labels[row - WINDOW_SIZE // 2 : row]))
    return np.mean(
        [
            len(point["shares"]) == get_true_count(point["row"])
            for point in get_scored_windows(report)
        ]
    )


def compute_mean_rand_index(report):
    return np.mean(
        [
            point["rand_index"]
            for point in get_scored_windows(report)
            if point["row"] % WINDOW_SIZE == 0
        ]
    )


def to_river_rows(stream):
    numeric = (stream.numeric - np.nanmean(stream.numeric, 0)) / np.nanstd(stream.numeric, 0)
    categories = [] if stream.categories is None else stream.categories.T
    indicators = [column == level for column in categories for level in np.unique(column)]
    return [
        dict(enumerate(row))
        for row in np.column_stack([np.nan_to_num(numeric), *indicators]).tolist()
    ]


def create_river_models(stream, dimension):
    radii = np.sqrt(dimension) * np.array([1, 0.6, 0.3, 0.15])
    cluster_count = len(set(stream.labels))
    return {
        "DBSTREAM": [cluster.DBSTREAM(clustering_threshold=radius) for radius in radii],
        "DenStream": [
            cluster.DenStream(
                epsilon=radius / 2, decaying_factor=0.01, beta=0.5, mu=3, n_samples_init=300
            )
            for radius in radii
        ],
        "CluStream": [
            cluster.CluStream(n_macro_clusters=cluster_count, max_micro_clusters=50, seed=1)
        ],
    }


def run_river(model, rows, labels):
    """Returns the mean adjusted Rand index over the windows, and the rows per second.
    DenStream predicts only every tenth row, because each prediction runs DBSCAN."""
    stride = 10 if isinstance(model, cluster.DenStream) else 1
    rand_indices, rand_index, start = [], metrics.AdjustedRand(), time.process_time()
    for row_number, (row, label) in enumerate(zip(rows, labels), 1):
        if time.process_time() - start > row_number / MIN_ROWS_PER_SECOND + 0.5:
            return 0, MIN_ROWS_PER_SECOND
        if row_number == WARM_UP_ROWS:
            warm_up_end = time.process_time()
        if row_number > WARM_UP_ROWS and row_number % stride == 0:
            rand_index.update(label, model.predict_one(row))
            if row_number % WINDOW_SIZE == 0:
                rand_indices.append(rand_index.get())
                rand_index = metrics.AdjustedRand()
        model.learn_one(row)
    return np.mean(rand_indices), (len(rows) - WARM_UP_ROWS) / (time.process_time() - warm_up_end)


def find_best_river_results(stream):
    rows = to_river_rows(stream)
    models = create_river_models(stream, len(rows[0]))
    return {
        name: max(run_river(model, rows, stream.labels) for model in models[name])
        for name in models
    }


def generate_stream(family, seed, row_count):
    return (
        generate_stationary_stream(family, seed, row_count)
        if family in STATIONARY_FAMILIES
        else generate_drifting_stream(family, seed)
    )


def print_quality_table(cli_path, seed_count):
    print("family\tright count\trand index\ttransitions found\tother reports\trows a second")
    for family in STATIONARY_FAMILIES + DRIFTING_FAMILIES:
        results, detected_count, expected_count, spurious_count = [], 0, 0, 0
        for seed in range(seed_count):
            stream = generate_stream(family, seed, LONG_ROW_COUNT if seed == 0 else 20_000)
            report, speed = run_cli(cli_path, stream)
            reported = [event for event in report["transitions"] if event["row"] > 5000]
            match_count = sum(
                any(
                    event["kind"] == kind and 0 <= event["row"] - row <= MAX_DETECTION_DELAY
                    for event in reported
                )
                for row, kind in stream.transitions
            )
            detected_count += match_count
            expected_count += len(stream.transitions)
            spurious_count += len(reported) - match_count
            results.append(
                (compute_count_accuracy(report, stream), compute_mean_rand_index(report), speed)
            )
        count_accuracy, rand_index, speed = np.mean(results, 0)
        print(
            f"{family}\t{count_accuracy:.3f}\t{rand_index:.3f}\t{detected_count} of {expected_count}\t{spurious_count}\t{speed:.0f}",
            flush=True,
        )


def print_river_comparison(cli_path, seed_count):
    print(
        "stream\tours\tDBSTREAM\tDenStream\tCluStream\tspeed over the most accurate\tover the fastest"
    )
    for family in STATIONARY_FAMILIES + DRIFTING_FAMILIES:
        for seed in range(seed_count):
            stream = (
                generate_stationary_stream(family, seed, SHORT_ROW_COUNT)
                if family in STATIONARY_FAMILIES
                else generate_drifting_stream(family, seed, 2000, 500)
            )
            rand_index = compute_mean_rand_index(run_cli(cli_path, stream)[0])
            river_results = find_best_river_results(stream).values()
            speed = run_cli(cli_path, generate_stream(family, seed, LONG_ROW_COUNT // 2))[1]
            rand_indices = "\t".join(f"{result[0]:.3f}" for result in river_results)
            speedups = f"{speed / max(river_results)[1]:.0f}\t{speed / max(result[1] for result in river_results):.0f}"
            print(f"{family} {seed}\t{rand_index:.3f}\t{rand_indices}\t{speedups}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--river-seeds", type=int, default=2)
    parser.add_argument(
        "--command", default=Path(__file__).parent.parent / "target/release/hoeffding-rules"
    )
    options = parser.parse_args()
    if options.seeds:
        print_quality_table(options.command, options.seeds)
    if options.river_seeds:
        print_river_comparison(options.command, options.river_seeds)
