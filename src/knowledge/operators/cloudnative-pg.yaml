name: CloudNativePG
checked: { repository: github.com/cloudnative-pg/cloudnative-pg, commit: a95a534dbe0854495b863bbc1b7651f74d310916 }
charts: [cloudnative-pg]
resources:
  - group: postgresql.cnpg.io
    kind: Cluster
    creates:
      - { kind: Secret, name: $(metadata.name)-app }
      - { kind: Secret, name: $(metadata.name)-superuser }
      - { kind: Secret, name: $(metadata.name)-ca }
      - { kind: Secret, name: $(metadata.name)-server }
      - { kind: Secret, name: $(metadata.name)-replication }
    holdsData: true
    restoresWhen: { spec.bootstrap.recovery|spec.bootstrap.pg_basebackup|spec.bootstrap.initdb.import: written }
    cannotShrink:
      when:
        metadata.annotations[cnpg.io/validation]: [enabled, null]
      fields:
        - spec.storage.size|spec.storage.pvcTemplate.resources.requests.storage
        - spec.walStorage.size|spec.walStorage.pvcTemplate.resources.requests.storage
    defaults:
      spec.enablePDB: true
      spec.nodeMaintenanceWindow.reusePVC: true
      spec.affinity.enablePodAntiAffinity: true
      spec.affinity.topologyKey: kubernetes.io/hostname
    pods:
      - count: spec.instances
        stoppedWhen:
          metadata.annotations[cnpg.io/hibernation]: ["on"]
        template:
          - metadata: $(spec.inheritedMetadata)
          - metadata:
              labels:
                cnpg.io/cluster: $(metadata.name)
                cnpg.io/podRole: instance
                app.kubernetes.io/name: postgresql
                app.kubernetes.io/instance: $(metadata.name)
                app.kubernetes.io/component: database
                app.kubernetes.io/managed-by: cloudnative-pg
            spec:
              containers: [{ name: postgres, resources: $(spec.resources) }]
              nodeSelector: $(spec.affinity.nodeSelector)
              tolerations: $(spec.affinity.tolerations)
              affinity:
                nodeAffinity: $(spec.affinity.nodeAffinity)
                podAffinity: $(spec.affinity.additionalPodAffinity)
                podAntiAffinity: $(spec.affinity.additionalPodAntiAffinity)
              topologySpreadConstraints: $(spec.topologySpreadConstraints)
              priorityClassName: $(spec.priorityClassName)
            claims: [{ spec: { storageClassName: $(spec.storage.storageClass) } }]
          # Among several instances, the role differs from pod to pod.
          - when: { spec.instances: [1] }
            metadata:
              labels: { cnpg.io/instanceRole: primary, role: primary }
          - when: { spec.affinity.enablePodAntiAffinity: true, spec.affinity.podAntiAffinityType: [required] }
            spec:
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: $(spec.affinity.topologyKey)
                      labelSelector:
                        matchLabels: { cnpg.io/cluster: $(metadata.name), cnpg.io/podRole: instance }
    budgets:
      # The primary's budget. With a second instance, the operator switches over as soon as the node is cordoned.
      - when: { spec.instances: [1], spec.enablePDB: true }
        offWhen: &maintenance
          - { spec.nodeMaintenanceWindow.inProgress: true, spec.nodeMaintenanceWindow.reusePVC: true }
        spec:
          minAvailable: 1
          selector: &instances
            matchLabels: { cnpg.io/cluster: $(metadata.name) }
        why: CloudNativePG keeps a budget over the primary, and with one instance there is no replica to switch over to.
        advice: Turn the budget off, or run two instances or more.
        fix:
          title: "Turn the operator's budget off with `enablePDB: false`"
          note: A drain then stops the database until its pod runs again. The field needs CloudNativePG 1.23 or later.
          set: { spec.enablePDB: false }
      # The replicas' budget.
      - when: { spec.enablePDB: true }
        offWhen: *maintenance
        minPods: 3
        spec: { maxUnavailable: 1, selector: *instances }
