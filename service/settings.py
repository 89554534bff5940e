"""The service's settings. Each is also an environment variable: `port` is `OPENIE_PORT`."""

from dataclasses import fields
from typing import Any, Self

from pydantic import Field, HttpUrl, SecretStr, ValidationInfo, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..extractors.extraction import MAX_EXPANSION, Shape
from ..routers.methods import DEFAULT_METHOD, Method
from ..routers.options import MAX_TOKENS, Options

PREFIX = "OPENIE_"
_OPTIONS = {field.name for field in fields(Options)}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    workers: int | None = Field(default=None, ge=1)
    api_key: SecretStr | None = None
    allowed_hosts: str = ""

    method: Method = DEFAULT_METHOD
    threshold: float | None = None
    shape: Shape = "triples"
    resolve: bool = True
    spacy_model: str | None = None
    large_model: str | None = None

    worker_url: HttpUrl | None = None
    worker_port: int = Field(default=8001, ge=0, le=65535)
    worker_timeout: float = Field(default=5, gt=0)

    max_body_bytes: int = Field(default=10 * 1024 * 1024, gt=0)
    max_items: int = Field(default=200_000, gt=0)
    max_tokens: int = Field(default=MAX_TOKENS, gt=0)
    max_expansion: int = Field(default=MAX_EXPANSION, gt=0)
    max_tags: int = Field(default=5_000_000, gt=0)
    max_queue_bytes: int = Field(default=400_000, gt=0)

    read_timeout: float = Field(default=30, gt=0)
    request_timeout: float = Field(default=300, gt=0)
    shutdown_timeout: int = Field(default=30, ge=0)

    @field_validator("port", "worker_port", mode="before")
    @classmethod
    def _ignore_service_links(cls, value: Any, info: ValidationInfo) -> Any:
        """Kubernetes sets `OPENIE_PORT=tcp://10.0.0.1:80` for a Service named `openie`. That is not our port."""
        is_link = isinstance(value, str) and value.startswith("tcp://")
        return cls.model_fields[str(info.field_name)].default if is_link else value

    @model_validator(mode="after")
    def _check_options(self) -> Self:
        self.options()
        self.options(method="auto")
        return self

    def options(self, **asked: Any) -> Options:
        """For a request. The service's own threshold is for its own method, and its large model for `auto`."""
        method = asked.get("method", self.method)
        own = self.model_dump(include=_OPTIONS)
        own["threshold"] = self.threshold if method == self.method else None
        own["large_model"] = self.large_model if method == "auto" else None
        return Options(**own | asked)

    def environment(self) -> dict[str, str]:
        """The variables from which a child process gets the same settings."""
        return {
            PREFIX + name.upper(): value.get_secret_value() if isinstance(value, SecretStr) else str(value)
            for name, value in self
            if value is not None
        }
