"""The noise that a flow starts from, made from standard normal draws."""

from ..system.arrays import Array, namespace

_FIRST_UNIFORM_COLUMN = {"uniform": 0, "mixed": 4}


def shape_noise(prior: str, normal: Array) -> Array:
    """`gaussian`; `uniform` on −1 to 1; or `mixed`, which is uniform for the type bits alone."""
    if prior == "gaussian":
        return normal
    import torch

    first, tensor = _FIRST_UNIFORM_COLUMN[prior], torch.as_tensor(normal)
    uniform = torch.erf(tensor[..., first:] / 2**0.5)  # 2·Φ(z) − 1
    noise = torch.cat([tensor[..., :first], uniform], -1)
    return noise if namespace(normal) is torch else noise.numpy()
