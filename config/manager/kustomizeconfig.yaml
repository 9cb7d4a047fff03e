# Makes an overlay's `images` reach RELATED_IMAGE_* too, so that the agent follows the operator's image.
images:
- kind: Deployment
  path: spec/template/spec/containers[]/env[]/value
