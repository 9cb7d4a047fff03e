# A server is backed up to S3.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      s3_secret
      release Homes 1.0
      new_plugin Homes
      new_server survival "backup: {$IN_S3}"
      backed_up survival
      place survival 1 600
      in_pod survival 'mkdir -p plugins/Homes; echo spawn >plugins/Homes/homes.txt'
      prints 'is complete' mc backup survival
      backed_up survival
