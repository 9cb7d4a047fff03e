# Two servers start on one new repository at once, and each keeps one backup.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      s3_secret
      spec="backup: {$IN_S3, keep: {last: 1, daily: 0, weekly: 0, monthly: 0}}"
      { server_manifest north "$spec" && server_manifest south "$spec"; } | k apply -f -
      backed_up north
      backed_up south
