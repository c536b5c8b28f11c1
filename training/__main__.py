"""Retrain the networks: `python -m training FOLDER`."""

import argparse
import multiprocessing
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch

import rummisolve

from .batches import Batches
from .editions import font
from .examples import EMBLEMS, FACES, FONTS, draw_example
from .fitting import Fitting, finder_loss, reader_loss
from .labelled import read_folder
from .networks import Finder, Reader
from .sources import Source

DRAWINGS = 3000
FINDER_STEPS, READER_STEPS = 24000, 22000
STAGES = (0, 0.1, 0.4, 1)  # between stages, the finder's false positives are added to the examples as decoys

_work: Callable[[Any], Any]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description="Make the weights that read photos.")
    parser.add_argument("folder", type=Path, help="labelled photos, in images/ and labels/")
    parser.add_argument("--out", type=Path, default=Path(rummisolve.__file__).parent / "photo" / "weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="the share of the drawings and steps, for a trial")
    options = parser.parse_args()
    try:
        for name in *FACES, EMBLEMS:
            font(name)
    except OSError:
        parser.error(f"the font {name} is missing. On Debian: apt-get install {' '.join(FONTS)}")
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        photos = list(read_folder(options.folder).values())
    except (OSError, ValueError) as error:
        parser.error(str(error))
    torch.set_num_threads(1)  # a process for each network is faster, and gives the same weights on any number of cores
    draw = partial(draw_example, empty_photos=[photo.picture for photo in photos if not photo.names])
    seeds = [f"{options.seed} {index}" for index in range(max(round(DRAWINGS * options.effort), 2))]
    _train(Batches([*map(Source, photos)], [*map(Source, _forked(draw, seeds))]), options)


def _train(batches: Batches, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    finder = Fitting(Finder(), finder_loss, max(round(FINDER_STEPS * options.effort), 20))
    reader = Fitting(Reader(), reader_loss, max(round(READER_STEPS * options.effort), 20))
    sources = batches.photos + batches.drawings

    def fit(job: tuple[int, float, float]) -> None:
        index, start, stop = job
        batches.seed(f"{options.seed} {job}")
        (finder, reader)[index].fit(batches, start, stop, Path(folder, str(index)))

    with tempfile.TemporaryDirectory() as folder:
        for start, stop in pairwise(STAGES):
            found = _forked(lambda at: sources[at].mistakes_of(finder.say), range(len(sources))) if start else []
            for source, decoys in zip(sources, found, strict=False):
                source.decoys += decoys
            _forked(fit, [(0, start, stop), (1, start, stop)])
            finder.load(Path(folder, "0"))
            reader.load(Path(folder, "1"))
    finder.export(options.out / "finder.onnx")
    reader.export(options.out / "reader.onnx")


def _forked(work: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    """Map `work` over `items` on every core. The processes are forked, so that the pictures are not copied."""
    global _work
    _work = work
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        return list(pool.map(_do_work, items))


def _do_work(item: Any) -> Any:
    return _work(item)


if __name__ == "__main__":
    main()
