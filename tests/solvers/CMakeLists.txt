escm_test(solver_tests FOLDERS . LINK escm_core)
