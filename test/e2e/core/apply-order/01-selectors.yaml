# A change of label takes a server out of one Plugin's selection and into another's.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      k label --overwrite papermcserver/before server=after
      await plugin/after 'status.matchedCount == 2'
      await plugin/before 'status.matchedCount == 0' 'conditions.Ready.status == "True"'
      running before 'plugins.Claims.pluginRef.name == "after"'
      same "$(starts before)" 1
