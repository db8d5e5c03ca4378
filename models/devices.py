"""Whether PyTorch can use this machine's GPU, why not, and running out of its memory."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from models.common.errors import TagboothError

_LEAST_DRIVERS = {"12": 525, "13": 580}
"""The oldest NVIDIA driver that runs each major version of CUDA."""
_OLDER_BUILD = "install PyTorch's build for CUDA 12.6"


def best_device() -> torch.device:
    return torch.device("cpu" if cuda_problem() else "cuda")


def cuda_problem() -> str | None:
    """Returns why CUDA cannot be used, with the cure if there is one, or None if it can."""
    if torch.cuda.is_available():
        return _card_too_old()
    card, driver = _nvidia_card()
    if not card:
        return "There is no NVIDIA GPU."
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return f"CUDA_VISIBLE_DEVICES hides the {card}."
    if not (cuda := torch.version.cuda):
        return f"This PyTorch is built for the CPU alone. To use the {card}, install a CUDA build."
    if driver < (needed := _LEAST_DRIVERS.get(cuda.partition(".")[0], 0)):
        return (
            f"The {card} has driver {driver}, and this PyTorch, built for CUDA {cuda}, needs "
            f"{needed} or later. Update the driver, or {_OLDER_BUILD}."
        )
    return f"CUDA cannot start on the {card}. Check CUDA_VISIBLE_DEVICES, or restart the machine."


def _card_too_old() -> str | None:
    """PyTorch calls such a card available, and then fails at its first operation."""
    built_for = [name[3:] for name in torch.cuda.get_arch_list() if name.startswith("sm_")]
    oldest = min((divmod(int(name.rstrip("af")), 10) for name in built_for), default=(0, 0))
    if (own := torch.cuda.get_device_capability()) >= oldest:
        return None
    return (
        f"The {torch.cuda.get_device_name()} has compute capability {own[0]}.{own[1]}, and this "
        f"PyTorch needs {oldest[0]}.{oldest[1]} or later. Use a newer card, or {_OLDER_BUILD}."
    )


def _nvidia_card() -> tuple[str, int]:
    """Returns the first card's name and its driver's major version, as the driver reports them."""
    if not (program := shutil.which("nvidia-smi")):
        return "", 0
    query = [program, "--query-gpu=name,driver_version", "--format=csv,noheader"]
    reply = subprocess.run(query, capture_output=True, text=True, check=False)
    if reply.returncode:
        return "", 0
    name, _, driver = reply.stdout.partition("\n")[0].rpartition(", ")
    return name, int(driver.partition(".")[0])


@contextmanager
def explaining_memory(advice: str) -> Iterator[None]:
    """Turns running out of memory into a message that ends with the advice."""
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # Only CUDA's allocator has an exception of its own.
        signs = ("out of memory", "can't allocate memory", "not enough memory")
        if isinstance(error, RuntimeError) and not any(sign in str(error) for sign in signs):
            raise
        where = "GPU" if isinstance(error, torch.OutOfMemoryError) else "machine"
        raise TagboothError(f"The {where} ran out of memory. {advice}", "out_of_memory") from None
