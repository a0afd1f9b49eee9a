"""The precision that a device trains in."""

import torch


def has_bfloat16(device: torch.device) -> bool:
    """In hardware. Without it training stays in float32: emulation is slower, and float16
    gradients would underflow."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
