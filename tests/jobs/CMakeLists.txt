escm_test(job_tests FOLDERS . LINK escm_jobs)
