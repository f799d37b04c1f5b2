# promtool test rules deploy/alerts_test.yaml
# Each series is scraped once a minute, which is Prometheus's default.
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="arcade", instance="down"}', values: 1 0x10}
      - {series: 'up{job="arcade", instance="restarted"}', values: 1 1 1 0 1x10}
    alert_rule_test:
      - alertname: ArcadeDown
        eval_time: 3m30s
        exp_alerts:
          - exp_labels: {severity: page, job: arcade, instance: down}
            exp_annotations: {summary: down does not answer.}

  - interval: 1m
    input_series:
      - {series: 'arcade_refusals_total{cause="full", instance="full"}', values: 0+3x20}
      - {series: 'arcade_refusals_total{cause="full", instance="once"}', values: 0x8 3x12}
      - {series: 'arcade_refusals_total{cause="overload", instance="slow"}', values: 0+3x20}
      - {series: 'arcade_refusals_total{cause="idle", instance="quiet"}', values: 0+3x20}
      - {series: 'arcade_tick_lateness_seconds_bucket{le="0.02", instance="late"}', values: 0+900x20}
      - {series: 'arcade_tick_lateness_seconds_bucket{le="0.1", instance="late"}', values: 0+1000x20}
      - {series: 'arcade_tick_lateness_seconds_bucket{le="+Inf", instance="late"}', values: 0+1000x20}
      - {series: 'arcade_tick_lateness_seconds_bucket{le="0.02", instance="prompt"}', values: 0+999x20}
      - {series: 'arcade_tick_lateness_seconds_bucket{le="0.1", instance="prompt"}', values: 0+1000x20}
      - {series: 'arcade_tick_lateness_seconds_bucket{le="+Inf", instance="prompt"}', values: 0+1000x20}
      - {series: 'arcade_panics_total{instance="now"}', values: 0x10 1x10}
      - {series: 'arcade_panics_total{instance="long ago"}', values: 1x20}
    alert_rule_test:
      - alertname: ArcadeFull
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warn, cause: full, instance: full}
            exp_annotations: {summary: full is turning players away.}
          - exp_labels: {severity: warn, cause: overload, instance: slow}
            exp_annotations: {summary: slow is turning players away.}
      - alertname: ArcadeTicksLate
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warn, instance: late}
            exp_annotations: {summary: "Games stutter on late. Add cores or a node, or lower --max-sessions."}
      - alertname: ArcadePanicked
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warn, instance: now}
            exp_annotations: {summary: The log of now holds a stack trace.}

  # A real scrape never falls on the instant of an evaluation, where a range would gain a sample.
  - interval: 30s
    input_series:
      - {series: 'arcade_save_failures_total{instance="stuck"}', values: _ 0 _ 60 _ 120 _ 180 _ 240 _ 300 _ 360}
      - {series: 'arcade_save_failures_total{instance="hiccup"}', values: _ 0 _ 2 _ 2 _ 2 _ 2 _ 2 _ 2}
    alert_rule_test:
      - {alertname: ArcadeCannotSave, eval_time: 3m, exp_alerts: []}
      - {alertname: ArcadeCannotSave, eval_time: 4m, exp_alerts: []}
      - alertname: ArcadeCannotSave
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: page, instance: stuck}
            exp_annotations: {summary: stuck cannot write to its database or its journal. Its log says which.}
