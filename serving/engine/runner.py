"""The process that runs one job."""

import os
import shutil
import sys
from pathlib import Path

from models.common.errors import TagboothError

_NICENESS = 10


def run_job(folder: Path) -> None:
    from avatar_engine import pipeline
    from avatar_engine.distil.run import Run

    run = Run.open(folder)
    try:
        if run.progress()["state"] != "done":
            pipeline.create(run.request, folder)
        shutil.rmtree(run.checkpoints, ignore_errors=True)  # They are large, and edits need none.
    except (TagboothError, OSError) as error:
        run.report(state="failed", error=str(error))
    except Exception:
        run.report(state="failed", error="An unexpected error. The job's log.txt has the details.")
        raise


if __name__ == "__main__":
    if sys.argv[1] == "--count":
        import torch

        from models.devices import cuda_problem

        if problem := cuda_problem():
            print(problem, file=sys.stderr)
        print(0 if problem else torch.cuda.device_count())
    else:
        if hasattr(os, "nice"):
            os.nice(_NICENESS)
        run_job(Path(sys.argv[1]))
