PYTHON ?= python3
TEXT = $(if $(SENTENCES),--sentences $(SENTENCES),$(if $(DATA),--data $(DATA),$(error give DATA=folder or SENTENCES=file; see docs/speed.md)))
BASELINE ?= .venv/baseline/en_core_web_sm/en_core_web_sm-3.8.0
# The tests start the command hundreds of times, and each start would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-lowest bench bench-service accuracy graph-library

serve: .venv/installed
	.venv/bin/hybrid-openie serve

test: .venv-dev/installed
	.venv-dev/bin/ruff check
	.venv-dev/bin/ruff format --check
	.venv-dev/bin/pyright
	.venv-dev/bin/pytest

# The README's examples, and the tests that lean most on libraries, at the lowest versions that pyproject.toml allows.
test-lowest: .venv-dev/installed
	.venv-dev/bin/uv venv --quiet --clear --python $(PYTHON) .venv-lowest
	.venv-dev/bin/uv pip install --quiet --python .venv-lowest --resolution lowest-direct --editable .
	.venv-dev/bin/uv pip install --quiet --python .venv-lowest hypothesis psutil 'pyarrow<22' pytest
	.venv-lowest/bin/pytest --quiet --disable-warnings tests/test_docs.py -k 'example and (README or corpus or graph)'
	.venv-lowest/bin/pytest --quiet --disable-warnings tests/graph/test_command.py tests/corpus/test_readers*.py

bench: .venv/installed $(filter .venv/%,$(BASELINE))
	.venv/bin/python benchmarks/speed.py $(TEXT) --baseline $(BASELINE)

bench-service: .venv/installed
	.venv/bin/pip install --quiet psutil
	.venv/bin/python benchmarks/service.py --data $(DATA)
	.venv/bin/python benchmarks/interfaces.py --data $(DATA)
	.venv/bin/python benchmarks/documents.py --data $(DATA)

accuracy: .venv-dev/installed $(filter .venv/%,$(BASELINE))
	.venv-dev/bin/python benchmarks/agreement.py --data $(DATA) --baseline $(BASELINE)
	.venv-dev/bin/python benchmarks/accuracy.py --data $(DATA) $(addprefix --cases ,$(CASES))
	.venv-dev/bin/python benchmarks/verdicts.py --data $(DATA)
	.venv-dev/bin/python benchmarks/references.py --data $(DATA)
	.venv-dev/bin/python benchmarks/hnn4ort.py --data $(DATA)

# The playground's copy of dagre, with its licence.
graph-library:
	mkdir -p build
	tar xzf build/$$(npm pack --silent --pack-destination build @dagrejs/dagre@3.1.5) -C service/playground/vendor \
		--strip-components 2 package/dist/dagre.esm.js package/dist/dagre.esm.js.LEGAL.txt

# Two environments, because spaCy imports torch wherever it finds it, which doubles a process's size.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable .
	touch $@

# pip picks torch's build for this machine; uv installs the rest in a tenth of the time.
.venv-dev/installed: pyproject.toml
	$(PYTHON) -m venv .venv-dev
	.venv-dev/bin/pip install --quiet --no-compile uv $$(grep -o 'torch==[0-9.]*' pyproject.toml)
	.venv-dev/bin/uv pip install --quiet --python .venv-dev --editable '.[dev]'
	touch $@

# spaCy's models are not on PyPI.
.venv/baseline/%: | .venv/installed
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv/baseline --channel conda-forge --no-deps spacy-model-en_core_web_sm=3.8.0
