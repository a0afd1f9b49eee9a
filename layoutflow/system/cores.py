"""Keep torch's threads, and so the workers that are counted from them, to the cores that we may use."""

import joblib
import torch


def fit_threads_to_quota() -> None:
    """In a container, torch counts the host's cores, and threads beyond the quota stall the rest."""
    allowed = joblib.cpu_count()
    if allowed < torch.get_num_threads():
        torch.set_num_threads(allowed)
