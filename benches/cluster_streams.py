"""Streams with known clusters, independent of the crate's generator, for evaluating the clusterer."""

from dataclasses import dataclass, field

import numpy as np

STATIONARY_FAMILIES = [
    "separate",
    "unequal",
    "noise-columns",
    "overlapping",
    "elongated",
    "curved",
    "mixed",
    "heavy-tailed",
]
DRIFTING_FAMILIES = ["abrupt", "gliding", "fading"]
TRANSITION_KINDS = ["appear", "disappear", "split", "merge", "move"]


@dataclass
class Stream:
    numeric: np.ndarray  # NaN where missing
    labels: np.ndarray
    categories: np.ndarray = None
    transitions: list = field(default_factory=list)  # (first row, kind)

    def write_csv(self, path):
        """Writes the stream as CSV, with the true cluster in the last column."""
        columns = [
            ["" if x != x else f"{x:.7g}" for x in column] for column in self.numeric.T.tolist()
        ]
        names = [f"x{index}" for index in range(len(columns))]
        for index, column in enumerate([] if self.categories is None else self.categories.T):
            columns.append([f"level{level}" for level in column])
            names.append(f"c{index}")
        columns.append([f"g{label}" for label in self.labels])
        with open(path, "w") as file:
            file.writelines(",".join(row) + "\n" for row in [[*names, "group"], *zip(*columns)])


def sample_distant_point(rng, others, dimension, min_distance):
    """Returns a point whose distance from `others` is at least `min_distance`, and close to it."""
    radius = min_distance / np.sqrt(dimension) / 2
    while True:
        point = rng.uniform(-radius, radius, dimension)
        if all(np.linalg.norm(point - other) >= min_distance for other in others):
            return point
        radius *= 1.01


def sample_centers(rng, cluster_count, dimension, min_distance):
    centers = []
    for _ in range(cluster_count):
        centers.append(sample_distant_point(rng, centers, dimension, min_distance))
    return np.array(centers)


def sample_direction(rng, dimension):
    vector = rng.normal(size=dimension)
    return vector / np.linalg.norm(vector)


def randomize_scales(rng, numeric):
    dimension = numeric.shape[1]
    return (numeric + rng.uniform(-30, 30, dimension)) * 10 ** rng.uniform(-3, 4, dimension)


def generate_nonconvex_clusters(rng, seed, row_count):
    """Two moons, two rings, or a ring around one blob and beside another."""
    shape = seed % 3
    labels = rng.integers(3 if shape == 2 else 2, size=row_count)
    angle = rng.uniform(0, np.pi if shape == 0 else 2 * np.pi, row_count)
    arc = np.c_[np.cos(angle), np.sin(angle)]
    if shape == 0:
        points = np.where(labels[:, None] == 0, arc, [1, 0.5] - arc)
    elif shape == 1:
        points = arc * np.where(labels == 0, 1, 0.45)[:, None]
    else:
        points = arc * np.where(labels == 0, 1, 0)[:, None] + np.outer(labels == 2, [2, 0])
    points += rng.normal(size=(row_count, 2)) * rng.uniform(0.05, 0.08)
    return np.c_[points, rng.normal(size=(row_count, seed % 2 * 3))], labels


def generate_stationary_stream(family, seed, row_count):
    rng = np.random.default_rng([STATIONARY_FAMILIES.index(family), seed])
    if family == "curved":
        numeric, labels = generate_nonconvex_clusters(rng, seed, row_count)
        return Stream(randomize_scales(rng, numeric), labels)
    cluster_count, dimension = rng.integers(2, 9), rng.choice([2, 3, 5, 8, 12, 20])
    weights = (
        12 ** rng.random(cluster_count) if family == "unequal" else rng.uniform(1, 2, cluster_count)
    )
    labels = rng.choice(cluster_count, row_count, p=weights / weights.sum())
    min_distance = rng.uniform(3, 4.5) if family == "overlapping" else rng.uniform(6.5, 12)
    offsets = rng.normal(size=(row_count, dimension))
    centers = sample_centers(rng, cluster_count, dimension, min_distance)
    if family == "unequal":
        offsets *= rng.uniform(0.4, 1.1, cluster_count)[labels, None]
    elif family == "heavy-tailed":
        offsets = (
            rng.standard_t(4, (row_count, dimension)) * 0.8
            if seed % 2
            else rng.gamma(2, 0.7, (row_count, dimension))
        )
    elif family == "elongated" and seed % 2:
        stretch = np.eye(dimension) + 5 * np.outer(*[sample_direction(rng, dimension)] * 2)
        offsets, centers = offsets @ stretch, centers @ stretch
    elif family == "elongated":
        lengths = np.array([sample_direction(rng, dimension) for _ in range(cluster_count)])
        offsets = 0.5 * offsets + 2 * rng.normal(size=(row_count, 1)) * lengths[labels]
        centers *= 1.3
    numeric, categories = centers[labels] + offsets, None
    if family == "noise-columns":
        noise = [
            rng.normal(size=(row_count, 4)),
            rng.random((row_count, 4)),
            rng.exponential(size=(row_count, 2)),
        ]
        numeric = np.c_[numeric, np.hstack(noise)]
    if family == "mixed":
        informative = np.where(
            rng.random((row_count, 2)) < 0.8,
            labels[:, None] % [3, 4],
            rng.integers(4, size=(row_count, 2)),
        )
        categories = np.c_[informative, rng.integers(3, size=(row_count, 2))]
        numeric[rng.random(numeric.shape) < 0.08] = np.nan
    return Stream(randomize_scales(rng, numeric), labels, categories)


def generate_drifting_stream(family, seed, spacing=6000, transition_length=1500):
    """Applies each transition kind once, in random order: abruptly, incrementally or gradually."""
    rng = np.random.default_rng([100 + DRIFTING_FAMILIES.index(family), seed])
    cluster_count, dimension, min_distance = (
        rng.integers(4, 7),
        rng.choice([2, 3, 5, 8, 12, 20]),
        rng.uniform(7, 12),
    )
    clusters = {
        cluster_id: (center, rng.uniform(1, 2))
        for cluster_id, center in enumerate(
            sample_centers(rng, cluster_count, dimension, min_distance)
        )
    }
    numeric, labels, transitions = [], [], []
    for step, kind in enumerate([None, *rng.permutation(TRANSITION_KINDS)]):
        paths = plan_transition(rng, kind, clusters, cluster_count + step, min_distance)
        progress = (
            np.ones(spacing)
            if family == "abrupt"
            else np.minimum(np.arange(spacing) / transition_length, 1)
        )
        weights = np.array([before + progress * (after - before) for *_, before, after in paths]).T
        path_indices = (
            rng.random((spacing, 1)) * weights.sum(1, keepdims=True) > weights.cumsum(1)
        ).sum(1)
        if family == "fading":
            progress = (rng.random(spacing) < progress) * 1.0
        old_ids, new_ids, start, end = (
            np.array([path[part] for path in paths])[path_indices] for part in range(4)
        )
        numeric.append(
            start + progress[:, None] * (end - start) + rng.normal(size=(spacing, dimension))
        )
        labels.append(np.where(progress > 0.5, new_ids, old_ids))
        clusters = {}
        for _, cluster_id, _, center, _, weight in paths:
            if weight:
                clusters[cluster_id] = (center, weight + clusters.get(cluster_id, (0, 0))[1])
        transitions += [(step * spacing, str(kind))] if kind else []
    return Stream(
        randomize_scales(rng, np.vstack(numeric)), np.concatenate(labels), transitions=transitions
    )


def plan_transition(rng, kind, clusters, new_id, min_distance):
    """Returns each cluster's id, center and weight, before and after the transition."""
    paths = {
        cluster_id: [cluster_id, cluster_id, center, center, weight, weight]
        for cluster_id, (center, weight) in clusters.items()
    }
    cluster_id = rng.choice(list(clusters))
    center, weight = clusters[cluster_id]
    others = [clusters[other][0] for other in clusters if other != cluster_id]
    one_sided = rng.random() < 0.5

    def sample_clear_offset(*lengths):
        candidates = [sample_direction(rng, len(center)) * min_distance for _ in range(200)]
        get_clearance = lambda offset: min(
            np.linalg.norm(center + length * offset - other)
            for other in others
            for length in lengths
        )
        return max(candidates, key=lambda offset: min(get_clearance(offset), min_distance))

    if kind == "appear":
        new_center = sample_distant_point(rng, [*others, center], len(center), min_distance)
        paths[new_id] = [new_id, new_id, new_center, new_center, 0, rng.uniform(1, 2)]
    elif kind == "disappear":
        paths[cluster_id][5] = 0
    elif kind == "move":
        length = rng.uniform(0.5, 1.5)
        paths[cluster_id][3] = center + length * sample_clear_offset(length / 2, length)
    elif kind == "split":
        parent_shift, child_shift = (0, 1) if one_sided else (-0.5, 0.5)
        offset = sample_clear_offset(parent_shift, child_shift / 2, child_shift)
        paths[cluster_id] = [
            cluster_id,
            cluster_id,
            center,
            center + parent_shift * offset,
            weight / 2,
            weight / 2,
        ]
        paths[new_id] = [
            cluster_id,
            new_id,
            center,
            center + child_shift * offset,
            weight / 2,
            weight / 2,
        ]
    elif kind == "merge":
        pairs = [(a, b) for a in clusters for b in clusters if a < b]
        survivor, absorbed = min(
            pairs, key=lambda pair: np.linalg.norm(clusters[pair[0]][0] - clusters[pair[1]][0])
        )
        paths[survivor][3] = paths[absorbed][3] = (
            clusters[survivor][0]
            if one_sided
            else (clusters[survivor][0] + clusters[absorbed][0]) / 2
        )
        paths[absorbed][1] = survivor
    return list(paths.values())
