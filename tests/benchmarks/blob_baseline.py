"""The usual way to read dice: OpenCV's SimpleBlobDetector, then clustering into so many dice."""

from collections import Counter
from functools import cache
from itertools import product

import cv2
import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

SHAPES = list(product((0.6, 0.8), (0.3, 0.55)))  # least circularity and least inertia ratio
GROUPINGS = list(product((3, 5, 7), (1.25, 1.5, 10), ("single", "average", "ward")))


def tuned_answers(greys, throws, sources):
    """For each source, the answers at whichever of 108 settings gets most of its photos right."""
    cv2.setNumThreads(1)
    trials = []
    for shape in SHAPES:
        blobs = [(_blobs(grey, 0, *shape), _blobs(grey, 255, *shape)) for grey in greys]
        for grouping in GROUPINGS:
            answers = [
                _cluster(dark, len(faces), *grouping) or _cluster(light, len(faces), *grouping)
                for (dark, light), faces in zip(blobs, throws, strict=True)
            ]
            rows = zip(sources, answers, throws, strict=True)
            trials.append((Counter(source for source, a, b in rows if a == b), answers))
    best = {name: max(trials, key=lambda trial: trial[0][name])[1] for name in set(sources)}
    return [best[source][index] for index, source in enumerate(sources)]


def _blobs(grey, colour, circularity, inertia):
    settings = cv2.SimpleBlobDetector_Params()
    settings.minThreshold, settings.maxThreshold, settings.thresholdStep = 20, 230, 15
    settings.blobColor, settings.minDistBetweenBlobs = colour, 3
    settings.minArea, settings.minConvexity = 8, 0.85
    settings.filterByCircularity, settings.minCircularity = True, circularity
    settings.minInertiaRatio = inertia
    points = cv2.SimpleBlobDetector_create(settings).detect(np.asarray(grey))
    return np.array([(*point.pt, point.size) for point in points]).reshape(-1, 3)


def _cluster(blobs, count, least_px, size_ratio, method):
    blobs = blobs[blobs[:, 2] >= least_px]
    if len(blobs):
        blobs = blobs[abs(np.log(blobs[:, 2] / np.median(blobs[:, 2]))) <= np.log(size_ratio)]
    if not count <= len(blobs) <= 6 * count:
        return None
    return [1] if len(blobs) == 1 else _faces(tuple(map(tuple, blobs[:, :2])), count, method)


@cache  # most settings leave the same blobs
def _faces(places, count, method):
    faces = sorted(Counter(fcluster(linkage(np.array(places), method), count, "maxclust")).values())
    return faces if len(faces) == count and faces[-1] <= 6 else None
