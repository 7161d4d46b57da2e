# Alert rules for Prometheus: see docs/reference/metrics.md. Give each line a job of its own, named shapeline or shapeline-NAME.
groups:
  - name: shapeline-sorting
    rules:
      - alert: ShapelineStopped
        expr: count by (job) (up{job=~"shapeline.*"}) unless on (job) shapeline_ready == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: 'No instance of {{ $labels.job }} is ready, so no part is answered. /ready says why.'

      - alert: ShapelineGone
        expr: count by (job) (last_over_time(up{job=~"shapeline.*"}[1d])) unless on (job) up
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.job }} has no target left to scrape, so no other rule can fire for it.'

      - alert: ShapelineNoTargets
        expr: absent(up{job=~"shapeline.*"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'No job whose name begins with shapeline has a target.'

      - alert: ShapelineInstanceNotReady
        expr: up{job=~"shapeline.*"} unless on (job, instance) shapeline_ready == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} is down or not ready.'

      - alert: ShapelineBehind
        expr: max by (job) (shapeline_lag_records) > 100 + 10 * sum by (job) (rate(shapeline_answers_total[5m]))
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.job }} has more than ten seconds of parts waiting.'

      - alert: ShapelineSlow
        expr: histogram_quantile(0.99, sum by (job, le) (rate(shapeline_latency_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'One answer in a hundred of {{ $labels.job }} takes over 250 ms.'

      - alert: ShapelineDeadLetters
        expr: sum by (job, cause) (increase(shapeline_dead_letters_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: 'Records got no answer ({{ $labels.cause }}). See shapeline dead-letters list.'

      - alert: ShapelineContoursLost
        expr: shapeline_contours_lost_total > 0
        labels: {severity: critical}
        annotations:
          summary: 'Contours were deleted before {{ $labels.instance }} answered them. Check the retention and the clocks.'

      - alert: ShapelineSizeUnchecked
        expr: increase(shapeline_size_unchecked_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: 'Parts get no bin because their size cannot be checked. Give them a scale, or run gallery resize.'

  - name: shapeline-gallery
    rules:
      - alert: ShapelineGalleryEmpty
        expr: count by (job) (shapeline_gallery_entries == 0 and shapeline_ready == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'Nothing is taught on {{ $labels.job }}, so every part is turned away.'

      - alert: ShapelineGalleriesDiffer
        expr: stddev by (job) (shapeline_gallery_revision and shapeline_ready == 1) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: 'The instances of {{ $labels.job }} match against different revisions of the gallery.'

      - alert: ShapelineGalleryRejected
        expr: shapeline_gallery_rejected_total > 0 unless shapeline_gallery_rejected_total <= shapeline_gallery_rejected_total offset 1h
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} has left something out of the gallery. Its log says what.'

  - name: shapeline-watch
    rules:
      - alert: ShapelineDrift
        expr: max by (job, label, camera) (shapeline_alert_active{kind="DRIFT"}) > 0
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.label }} is drifting. shapeline alerts says where on the part.'

      - alert: ShapelineRejects
        expr: max by (job, label, camera) (shapeline_alert_active{kind="REJECTS"}) > 0
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.job }} turns more parts away than usual. See shapeline alerts and shapeline unknowns.'

      - alert: ShapelineGoodPartsTurnedAway
        expr: min by (job) (shapeline_gate_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.job }} gives good parts bin 0, or cannot record what it gives. /health says why.'

      - alert: ShapelineCameraSilent
        expr: max by (job, camera) (shapeline_alert_active{kind="SILENT"}) > 0
        labels: {severity: warning}
        annotations:
          summary: 'The camera {{ or $labels.camera "without a name" }} has stopped sending parts.'

      - alert: ShapelineWatchDown
        expr: shapeline_watch_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The watch on {{ $labels.instance }} has a trouble, so a drift may go unseen.'

  - name: shapeline-plant
    rules:
      - alert: ShapelineLinkDown
        expr: shapeline_link_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: 'The {{ $labels.link }} link of {{ $labels.instance }} is in trouble.'

      - alert: ShapelineLateResults
        expr: sum by (job, link) (increase(shapeline_late_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: 'Results were too late for {{ $labels.link }}, and went out as bin 0.'

      - alert: ShapelineModbusDropped
        expr: increase(shapeline_modbus_dropped_total[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: 'The PLC does not take its results from {{ $labels.instance }}, and the queue has lost some.'

      - alert: ShapelineOpcUaDropped
        expr: increase(shapeline_opcua_dropped_total[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: 'The PLC does not take its results from {{ $labels.instance }} by OPC UA, and the queue has lost some.'

      - alert: ShapelineMqttDropped
        expr: increase(shapeline_mqtt_dropped_total[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} has lost contours from MQTT.'
