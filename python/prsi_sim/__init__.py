"""Prší for learning programs, on the engine of prsi-sim. docs/guides/python.md is the manual."""

import gymnasium

from .bot import serve
from .env import PrsiEnv
from .errors import EngineError, IllegalActionError, InputError
from .fields import ACTIONS, OBSERVATION_VERSION, PASS
from .layout import FIELDS, FURTHER_FIELDS, OBSERVATION_SIZE
from .match import run_match
from .policies import replace_illegal
from .recording import record, record_in_parts
from .tables import Step, Tables
from .vector import PrsiVectorEnv

__all__ = [
    "ACTIONS",
    "FIELDS",
    "FURTHER_FIELDS",
    "OBSERVATION_SIZE",
    "OBSERVATION_VERSION",
    "PASS",
    "EngineError",
    "IllegalActionError",
    "InputError",
    "PrsiEnv",
    "PrsiVectorEnv",
    "Step",
    "Tables",
    "record",
    "record_in_parts",
    "replace_illegal",
    "run_match",
    "serve",
]

gymnasium.register("Prsi-v0", "prsi_sim:PrsiEnv", vector_entry_point="prsi_sim:PrsiVectorEnv")
