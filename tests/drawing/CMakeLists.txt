escm_test(drawing_tests FOLDERS . LINK escm_ui escm_scene DISPLAY)
