# A test is skipped if the package was not built, or if a module that it imports is missing.
function(amplane_add_python_test name imports)
  if(AMPLANE_PYTHON)
    add_test(NAME python_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh -c
      "\"$0\" -c 'import numpy, pytest, ${imports}' || exit 77; exec \"$0\" -m pytest -q -rs $*"
      ${AMPLANE_PYTHON} -p no:cacheprovider ${ARGN})
  else()
    add_test(NAME python_${name} COMMAND sh -c "exit 77")
  endif()
  set_tests_properties(python_${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS python
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;WRITE_TOY_PDF=$<TARGET_FILE:write_toy_pdf>")
endfunction()

foreach(name process terms model sample generator generator_callbacks generator_report errors interrupt show release)
  amplane_add_python_test(${name} sys tests/python/test_${name}.py)
endforeach()
amplane_add_python_test(sample_polynomials sys tests/python/test_sample_polynomials.py)
amplane_add_python_test(widths sys tests/python/test_widths.py)
amplane_add_python_test(exotic_samples sys tests/python/test_exotic_samples.py)
amplane_add_python_test(moving_masses sys tests/python/test_moving_masses.py)
amplane_add_python_test(generator_reweighting sys tests/python/test_generator_reweighting.py)
amplane_add_python_test(correlations sys tests/python/test_correlations.py)
amplane_add_python_test(autograd torch tests/python/test_autograd.py)
amplane_add_python_test(dask distributed tests/python/test_dask.py)
amplane_add_python_test(plot matplotlib tests/python/test_plot.py)
amplane_add_python_test(tutorial matplotlib tests/python/test_tutorial.py)
amplane_add_python_test(bench sys tests/python/test_bench.py)
amplane_add_python_test(gpu sys tests/python/test_gpu.py)
set_tests_properties(python_gpu PROPERTIES LABELS "python;gpu"
                     SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in")
set_property(TEST python_bench python_tutorial APPEND PROPERTY
             ENVIRONMENT AMPLANE=$<TARGET_FILE:amplane_cli>)
