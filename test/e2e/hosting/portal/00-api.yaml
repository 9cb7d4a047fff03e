# The portal API, as two ServiceAccounts find it: one with the right, and one without.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/hosting.sh
      new_template 'server: {suspend: true}'
      k create serviceaccount portal
      k create serviceaccount stranger
      kubectl create clusterrolebinding "portal-$RUN" --clusterrole minecraft-operator-instance-manager --serviceaccount "$NAMESPACE:portal"
      log=$(mktemp)
      kubectl --namespace "$OPERATOR_NAMESPACE" port-forward "deployment/$OPERATOR_DEPLOYMENT" :8444 >"$log" 2>&1 &
      forward=$!
      trap 'kill "$forward"; rm "$log"; kubectl delete clusterrolebinding "portal-$RUN"' EXIT
      eventually grep -q 127.0.0.1 "$log"
      address=$(grep -m 1 -oE '127\.0\.0\.1:[0-9]+' "$log")

      # api TOKEN METHOD PATH [BODY] prints the status and the body on one line. The certificate is self-signed.
      api() {
        reply=$(curl --silent --insecure --noproxy '*' --write-out ' %{http_code}' --request "$2" \
          ${1:+--header "Authorization: Bearer $1"} ${4:+--data "$4"} "https://$address$3" | tr -d '\n')
        echo "${reply##* } ${reply% *}"
      }
      portal=$(k create token portal) stranger=$(k create token stranger)
      order="{\"name\": \"web-$RUN\", \"template\": \"$TEMPLATE\", \"ttl\": \"1h\"}"

      prints '^401 ' api '' POST /instances "$order"
      prints '^401 ' api expired GET /instances
      prints '^403 ' api "$stranger" POST /instances "$order"
      prints '^400 .*"field":"ttl"' api "$portal" POST /instances "{\"name\": \"web-$RUN\", \"template\": \"$TEMPLATE\", \"ttl\": \"soon\"}"
      prints '^202 ' api "$portal" POST /instances "$order"
      prints '^409 ' api "$portal" POST /instances "$order"
      prints "^200 .*\"name\":\"web-$RUN\"" api "$portal" GET /instances
      eventually prints '^200 .*"phase":"Suspended","ready":true' api "$portal" GET "/instances/web-$RUN"
      prints '^403 ' api "$stranger" DELETE "/instances/web-$RUN"
      prints '^202 ' api "$portal" DELETE "/instances/web-$RUN"
      eventually prints '^404 ' api "$portal" GET "/instances/web-$RUN"
