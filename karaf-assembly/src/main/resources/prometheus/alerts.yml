# Alert rules for Prometheus. They expect Rouse's nodes under the job name "rouse".
# Each runbook_url is relative to Rouse's source tree: put the address of your copy in front.
groups:
  - name: rouse
    rules:
      - alert: RouseNodeDown
        expr: up{job="rouse"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
          runbook_url: docs/troubleshooting.md#node-down
      - alert: RouseStoreUnreachable
        expr: rouse_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not serve the store {{ $labels.store }}."
          runbook_url: docs/troubleshooting.md#unreachable-store
      - alert: RouseInstancesSuspendedByError
        expr: max by (job) (rouse_instances_suspended_by_error) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Errors have suspended {{ $value }} instances."
          runbook_url: docs/troubleshooting.md#suspended-by-error
      - alert: RouseWorkWithoutCode
        expr: max by (job) (rouse_instances_without_code) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "No node has the code of {{ $value }} unfinished instances."
          runbook_url: docs/troubleshooting.md#no-code
      - alert: RouseCommandStuck
        expr: max by (job) (rouse_command_age_seconds) > 60
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A command has waited for {{ $value | humanizeDuration }}."
          runbook_url: docs/troubleshooting.md#stuck-command
      - alert: RouseCommandsFailed
        expr: max by (job) (rouse_commands_failed) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} commands have used up their attempts."
          runbook_url: docs/troubleshooting.md#failed-command
      - alert: RouseTimersLate
        expr: histogram_quantile(0.99, sum by (job, le) (rate(rouse_timer_lateness_seconds_bucket[5m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One timer in a hundred is {{ $value | humanizeDuration }} late."
          runbook_url: docs/troubleshooting.md#falling-behind
      - alert: RouseBacklog
        expr: max by (job) (rouse_backlog) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} instances wait for a host."
          runbook_url: docs/troubleshooting.md#falling-behind
