# Prometheus alert rules, for a scrape job named "arcade" with an interval of up to a minute.
# A range must hold two scrapes even when one is missed.
groups:
  - name: arcade
    rules:
      - alert: ArcadeDown
        expr: up{job="arcade"} == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: ArcadeCannotSave
        expr: increase(arcade_save_failures_total[3m]) > 0
        for: 3m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot write to its database or its journal. Its log says which."
      - alert: ArcadeTicksLate
        expr: histogram_quantile(0.99, rate(arcade_tick_lateness_seconds_bucket[5m])) > 0.05
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "Games stutter on {{ $labels.instance }}. Add cores or a node, or lower --max-sessions."
      - alert: ArcadeFull
        expr: increase(arcade_refusals_total{cause=~"full|overload"}[5m]) > 0
        for: 10m
        labels: {severity: warn}
        annotations:
          summary: "{{ $labels.instance }} is turning players away."
      - alert: ArcadePanicked
        expr: increase(arcade_panics_total[15m]) > 0
        labels: {severity: warn}
        annotations:
          summary: "The log of {{ $labels.instance }} holds a stack trace."
