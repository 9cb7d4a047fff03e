# After `make undeploy`, a client-side apply of install.yaml brings back a working operator, with the agent from its own image.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 400
    script: |
      . ../../lib/scenario.sh
      . ../../lib/operator.sh
      image=$("$ROOT/test/cluster/operator" image)
      make -C "$ROOT" undeploy
      refused NotFound operator get deployment "$OPERATOR_DEPLOYMENT"
      settings=$(mktemp)
      trap 'rm "$settings"' EXIT
      sed -n 's/^\([A-Z_]*\)=\(.*\)/        - {name: \1, value: "\2"}/p' "$ROOT/test/standin/operator.env" >"$settings"
      "$ROOT/hack/render.sh" config/default "$image" | sed "/^        env:\$/r $settings" | kubectl apply -f -
      operator rollout status "deployment/$OPERATOR_DEPLOYMENT" --timeout 2m
      prints "^RELATED_IMAGE_AGENT=$image\$" operator set env "deployment/$OPERATOR_DEPLOYMENT" --list

      k apply -k "$ROOT/config/samples"
      await server/survival 'conditions.Ready.message.contains("eula")'
