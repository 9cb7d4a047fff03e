schema: olm.channel
package: minecraft-operator
name: stable
entries:
- name: minecraft-operator.v0.1.0
  skipRange: "<0.1.0"
- name: minecraft-operator.v0.2.0
  replaces: minecraft-operator.v0.1.0
  skipRange: "<0.2.0"
