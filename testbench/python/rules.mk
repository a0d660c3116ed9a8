PYTHON_TEST_ENV := $(BUILD)/python-env
long-test-programs: $(PYTHON_TEST_ENV)/installed
BENCHES += bench-python

$(PYTHON_TEST_ENV)/installed: testbench/python/requirements.txt
	$(make_python_environment)

.PHONY: bench-python
bench-python: $(PYTHON_TEST_ENV)/installed $(MODEL_SHARED)
	$(PYTHON_TEST_ENV)/bin/pip install --quiet --disable-pip-version-check --upgrade --no-deps \
	    --target $(BUILD)/python-package .
	PYTHONPATH=$(BUILD)/python-package $(PYTHON_TEST_ENV)/bin/python testbench/python/rates.py $(MODEL_SHARED)
