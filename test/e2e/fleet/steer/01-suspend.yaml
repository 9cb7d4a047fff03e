# suspend and resume return only once the server has followed.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      progress=$(mc suspend survival)
      shows "$progress" 'survival is suspended'
      refused 'not found' k get pod survival-0
      exits 2 'kubectl mc resume survival' mc update survival
      exits 2 'no running pod' mc console survival list

      progress=$(mc resume survival)
      shows "$progress" 'survival runs Paper 1.21.8'
      prints 'There are 0 of' mc console survival list
