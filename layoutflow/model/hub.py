"""Pull models from the Hugging Face Hub, and push them to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import (
    CommitOperationAdd,
    CommitOperationDelete,
    HfApi,
    errors,
    snapshot_download,
)

from ..errors import LayoutFlowError
from .card import model_card
from .folder import CARD, CONFIG, MODEL_FILES, load_folder
from .official import RELEASED


def pull(repo: str, revision: str | None = None, name: str | None = None) -> Path:
    """A model's folder or checkpoint in the local cache, which also serves when offline.

    `name` picks one of several: a folder in the repo, or one of the authors' checkpoints.
    """
    label = repo + (f"@{revision}" if revision else "") + (f":{name}" if name else "")
    checkpoint = RELEASED.get((name or "").lower())
    wanted = [f"{name}/{file}" if name else file for file in MODEL_FILES]
    with explained(label):
        patterns = [*wanted, checkpoint] if checkpoint else wanted
        snapshot = Path(snapshot_download(repo, revision=revision, allow_patterns=patterns))
    if (snapshot / (name or "") / CONFIG).is_file():
        return snapshot / (name or "")
    if checkpoint and (snapshot / checkpoint).is_file():
        return snapshot / checkpoint
    hint = "" if name else f"; if it holds several, name one, as in {repo}:rico"
    raise LayoutFlowError(f"the repo has no such LayoutFlow model{hint}", label)


def push(folder: Path, repo: str, private: bool = False) -> str:
    """Upload the model's own files in one commit, and nothing else in its folder. Returns its id."""
    config = load_folder(folder).config  # a damaged model is not published
    files: dict[str, Path | bytes] = {CARD: model_card(config, repo).encode()}
    files |= {name: folder / name for name in MODEL_FILES if (folder / name).is_file()}
    api = HfApi()
    with explained(repo, writing=True):
        repo = api.create_repo(repo, private=private, exist_ok=True).repo_id
        if private and not api.model_info(repo).private:
            raise LayoutFlowError("the repo exists and is public, so nothing was uploaded", repo)
        # A judge or a graph left from an earlier model would be taken for this one's.
        stale = set(api.list_repo_files(repo)) & set(MODEL_FILES) - set(files)
        changes: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(name, content) for name, content in files.items()),
            *(CommitOperationDelete(name) for name in stale),
        ]
        api.create_commit(repo, changes, commit_message="Upload a LayoutFlow model")
    return repo


@contextmanager
def explained(label: str, writing: bool = False) -> Iterator[None]:
    """Put the Hub client's errors in one line each."""
    try:
        yield
    except LayoutFlowError:
        raise
    except Exception as error:  # those of its HTTP library too, which differs between versions
        raise LayoutFlowError(_cause(error, writing), label) from None


def _cause(error: Exception, writing: bool) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    # Only the Hub knows of plans, quotas and bad metadata, so none of its words are dropped.
    said = " ".join((getattr(error, "server_message", None) or "").split())
    quoted = f". The Hub says: {said}" if said else ""
    if isinstance(error, errors.HFValidationError):
        return "this is not a repo id such as user/repo"
    if isinstance(error, errors.RevisionNotFoundError):
        return "the repo has no such revision"
    if writing and status in (401, 403):
        return f"the upload was refused; `hf auth login` takes a token that may write there{quoted}"
    if isinstance(error, errors.RepositoryNotFoundError) or status in (401, 403):
        return "the Hub has no such repo, or it is private or gated; for those, run `hf auth login`"
    if isinstance(error, errors.LocalEntryNotFoundError):
        return "the Hub cannot be reached, and the cache has no whole copy of this model"
    if said:
        return f"the {'upload' if writing else 'download'} failed{quoted}"
    detail = " ".join(str(error).split()) or type(error).__name__
    return f"the {'upload failed' if writing else 'download was cut short'} ({detail}); try again"
