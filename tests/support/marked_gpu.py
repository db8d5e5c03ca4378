"""A stand-in for a GPU: tensors stay on the CPU, but are marked, and obey CUDA's rules.

It finds what would fail for a tensor's place. It says nothing of kernels, speed or memory.
"""

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map

CUDA, CPU = torch.device("cuda", 0), torch.device("cpu")
_TAKE_CPU_INDICES = ("__getitem__", "__setitem__")
_CROSS_DEVICES = ("copy_", "__set__", "_has_compatible_shallow_copy_type", "expand_as", "backward")


def is_on_gpu(tensor):
    """The mark is on the storage, so that views and parameters share it."""
    with torch._C.DisableTorchFunction():
        return getattr(tensor.untyped_storage(), "is_on_gpu", False)


def _marked(value):
    if isinstance(value, Tensor):
        value.untyped_storage().is_on_gpu = True
    return value


def _is_cuda(value):
    return isinstance(value, str | torch.device) and str(value).partition(":")[0] == "cuda"


class MarkedGpu(TorchFunctionMode):
    operations = 0
    """How many have had their result on the GPU."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = kwargs or {}, function.__name__
        if name in ("_parse_to", "device"):
            return function(*args, **kwargs)
        if name == "__get__" and is_on_gpu(args[0]):
            answers = {"device": CUDA, "is_cuda": True, "is_cpu": False}
            if (attribute := function.__self__.__name__) in answers:
                return answers[attribute]
        leaves = tree_leaves((args, kwargs))
        tensors = [leaf for leaf in leaves if isinstance(leaf, Tensor)]
        if name in _TAKE_CPU_INDICES:  # An index with no dimensions is read as a plain number.
            tensors = [args[0], *(one for one in tensors[1:] if one.ndim)]
        on_gpu = any(map(is_on_gpu, tensors))
        if name in ("to", "cpu", "cuda", "type_as"):
            return self._moved(function, args, kwargs)
        if (device := kwargs.get("device")) is not None:
            on_gpu = _is_cuda(device)
            kwargs = kwargs | {"device": CPU if on_gpu else device}
        elif on_gpu and name not in _CROSS_DEVICES:
            self._check_together(name, tensors)
        if on_gpu and name in ("numpy", "__array__"):
            raise TypeError("can't convert cuda:0 device type tensor to numpy")
        if on_gpu and any(isinstance(leaf, torch.Generator) for leaf in leaves):
            raise RuntimeError("Expected a 'cuda' device type for generator but found 'cpu'")
        result = function(*args, **kwargs)
        if not on_gpu or name == "copy_":
            return result
        self.operations += 1
        if name in ("as_tensor", "asarray") and not is_on_gpu(result):
            result = result.clone()
        for leaf in result if isinstance(result, tuple | list) else [result]:
            _marked(leaf)
        return result

    def _check_together(self, name, tensors):
        if name in _TAKE_CPU_INDICES and is_on_gpu(tensors[0]):
            return
        if name.startswith("new_") or all(is_on_gpu(one) or one.ndim == 0 for one in tensors):
            return
        raise RuntimeError(f"Expected all tensors to be on the same device, in {name}")

    def _moved(self, function, args, kwargs):
        tensor, *rest = args
        was_on_gpu = on_gpu = is_on_gpu(tensor)
        for target in (function.__name__, *rest, *kwargs.values()):
            if isinstance(target, Tensor):
                on_gpu = is_on_gpu(target)
            elif _is_cuda(target) or str(target) == "cpu":
                on_gpu = _is_cuda(target)
        rest, kwargs = tree_map(lambda one: CPU if _is_cuda(one) else one, (rest, kwargs))
        result = tensor if function.__name__ == "cuda" else function(tensor, *rest, **kwargs)
        if on_gpu != was_on_gpu and result is tensor:
            result = tensor.clone()
        return _marked(result) if on_gpu else result
