resources:
- mc_v1alpha1_papermcserver.yaml
- mc_v1alpha1_plugin.yaml
