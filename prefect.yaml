# For a team with its own Prefect server and work pool. In the workspace: `prefect deploy --all`.
# The pool's workers need Hustings installed, and this folder at the same path.
name: hustings

pull:
  - prefect.deployments.steps.set_working_directory:
      directory: "{{ $PWD }}"

deployments:
  - name: refresh
    entrypoint: flows/refresh.py:refresh
    parameters:
      workspace: "{{ $PWD }}"
    schedules:
      - cron: "0 6 * * *"
        timezone: UTC
    work_pool:
      name: hustings
