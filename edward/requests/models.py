"""The models that Edward downloads when it first needs them."""

from typing import Annotated

from pydantic import Field

from edward.replies.models import ModelList
from edward.requests.base import Name, Operation, Shape


class ListModels(Shape):
    """The models that are downloaded on first need, and the state of each."""

    operation = Operation("GET /models", "admin", ModelList, "models()")


class FetchModels(Shape):
    """Starts to download models ahead, for use offline. The list of models shows how far it has got."""

    operation = Operation("POST /models/fetch", "admin", ModelList, "fetch_models()", across_minds=True)
    names: Annotated[list[Name], Field(max_length=100)] = Field(default=[])
    """All of them, if none is named."""
