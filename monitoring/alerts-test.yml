# promtool test rules monitoring/alerts-test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: the last ready instance dies
    interval: 1m
    input_series:
      - {series: 'up{job="shapeline",instance="a"}', values: 1x10 0x19}
      - {series: 'shapeline_ready{job="shapeline",instance="a"}', values: 1x10 stale}
      - {series: 'up{job="shapeline",instance="b"}', values: 1x30}
      - {series: 'shapeline_ready{job="shapeline",instance="b"}', values: 1x5 0x24}
    alert_rule_test:
      - {alertname: ShapelineStopped, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineStopped
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline}
            exp_annotations: {summary: 'No instance of shapeline is ready, so no part is answered. /ready says why.'}

  - name: one line loses its last target, and then the other does
    interval: 1m
    input_series:
      - {series: 'up{job="shapeline-3",instance="a"}', values: 1x5 stale}
      - {series: 'up{job="shapeline",instance="b"}', values: 1x2 stale}
      - {series: 'up{job="shapeline",instance="c"}', values: 1x15 stale}
    alert_rule_test:
      - {alertname: ShapelineGone, eval_time: 5m, exp_alerts: []}
      - alertname: ShapelineGone
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline-3}
            exp_annotations: {summary: 'shapeline-3 has no target left to scrape, so no other rule can fire for it.'}
      - {alertname: ShapelineNoTargets, eval_time: 15m, exp_alerts: []}
      - alertname: ShapelineNoTargets
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: 'No job whose name begins with shapeline has a target.'}

  - name: one instance stays unready, and a restart is no alert
    interval: 1m
    input_series:
      - {series: 'up{job="shapeline",instance="a"}', values: 1x30}
      - {series: 'shapeline_ready{job="shapeline",instance="a"}', values: 1 0 0 1x7 0x19}
      - {series: 'up{job="shapeline",instance="b"}', values: 1x30}
      - {series: 'shapeline_ready{job="shapeline",instance="b"}', values: 1x30}
    alert_rule_test:
      - {alertname: ShapelineInstanceNotReady, eval_time: 4m, exp_alerts: []}
      - alertname: ShapelineInstanceNotReady
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, instance: a}
            exp_annotations: {summary: 'a is down or not ready.'}

  - name: the backlog is held against the pace of the line
    interval: 1m
    input_series:
      - {series: 'shapeline_lag_records{job="shapeline",instance="a"}', values: 900x10 5000x19}
      - {series: 'shapeline_answers_total{job="shapeline",instance="a",verdict="MATCHED"}', values: 0+6000x30}
    alert_rule_test:
      - {alertname: ShapelineBehind, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineBehind
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline}
            exp_annotations: {summary: 'shapeline has more than ten seconds of parts waiting.'}

  - name: a tenth of the answers become slow
    interval: 1m
    input_series:
      - {series: 'shapeline_latency_seconds_bucket{job="shapeline",instance="a",le="0.25"}', values: 0+1000x10 10900+900x19}
      - {series: 'shapeline_latency_seconds_bucket{job="shapeline",instance="a",le="1.0"}', values: 0+1000x30}
      - {series: 'shapeline_latency_seconds_bucket{job="shapeline",instance="a",le="+Inf"}', values: 0+1000x30}
    alert_rule_test:
      - {alertname: ShapelineSlow, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline}
            exp_annotations: {summary: 'One answer in a hundred of shapeline takes over 250 ms.'}

  - name: a new dead letter, and not the old ones
    interval: 1m
    input_series:
      - {series: 'shapeline_dead_letters_total{job="shapeline",instance="a",cause="UNDECODABLE"}', values: 3x10 4x19}
    alert_rule_test:
      - {alertname: ShapelineDeadLetters, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineDeadLetters
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, cause: UNDECODABLE}
            exp_annotations: {summary: 'Records got no answer (UNDECODABLE). See shapeline dead-letters list.'}

  - name: a loss that is found at the start, before the first scrape
    interval: 1m
    input_series:
      - {series: 'shapeline_contours_lost_total{job="shapeline",instance="a"}', values: _x5 40x25}
    alert_rule_test:
      - {alertname: ShapelineContoursLost, eval_time: 3m, exp_alerts: []}
      - alertname: ShapelineContoursLost
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline, instance: a}
            exp_annotations: {summary: 'Contours were deleted before a answered them. Check the retention and the clocks.'}

  - name: a camera stops sending its scale
    interval: 1m
    input_series:
      - {series: 'shapeline_size_unchecked_total{job="shapeline",instance="a"}', values: 0x10 1+5x19}
    alert_rule_test:
      - {alertname: ShapelineSizeUnchecked, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineSizeUnchecked
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, instance: a}
            exp_annotations: {summary: 'Parts get no bin because their size cannot be checked. Give them a scale, or run gallery resize.'}

  - name: an empty gallery, but not one that is being restored
    interval: 1m
    input_series:
      - {series: 'shapeline_gallery_entries{job="shapeline",instance="a"}', values: 0x30}
      - {series: 'shapeline_ready{job="shapeline",instance="a"}', values: 0x10 1x19}
    alert_rule_test:
      - {alertname: ShapelineGalleryEmpty, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineGalleryEmpty
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline}
            exp_annotations: {summary: 'Nothing is taught on shapeline, so every part is turned away.'}

  - name: an instance stays on an old revision
    interval: 1m
    input_series:
      - {series: 'shapeline_gallery_revision{job="shapeline",instance="a"}', values: 5 9x9 12x19}
      - {series: 'shapeline_gallery_revision{job="shapeline",instance="b"}', values: 5 5 9x28}
      - {series: 'shapeline_ready{job="shapeline",instance="a"}', values: 1x30}
      - {series: 'shapeline_ready{job="shapeline",instance="b"}', values: 1x30}
    alert_rule_test:
      - {alertname: ShapelineGalleriesDiffer, eval_time: 2m, exp_alerts: []}
      - alertname: ShapelineGalleriesDiffer
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline}
            exp_annotations: {summary: 'The instances of shapeline match against different revisions of the gallery.'}

  - name: an entry is left out at the start, which is said for an hour
    interval: 1m
    input_series:
      - {series: 'shapeline_gallery_rejected_total{job="shapeline",instance="a"}', values: 1x90}
    alert_rule_test:
      - {alertname: ShapelineGalleryRejected, eval_time: 70m, exp_alerts: []}
      - alertname: ShapelineGalleryRejected
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, instance: a}
            exp_annotations: {summary: 'a has left something out of the gallery. Its log says what.'}

  - name: two instances report one drift
    interval: 1m
    input_series:
      - {series: 'shapeline_alert_active{job="shapeline",instance="a",kind="DRIFT",label="nut",camera="left"}', values: _x10 1x20}
      - {series: 'shapeline_alert_active{job="shapeline",instance="b",kind="DRIFT",label="nut",camera="left"}', values: _x10 1x20}
      - {series: 'shapeline_alert_active{job="shapeline",instance="a",kind="SILENT",label="",camera="right"}', values: 1x30}
    alert_rule_test:
      - {alertname: ShapelineDrift, eval_time: 5m, exp_alerts: []}
      - alertname: ShapelineDrift
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, label: nut, camera: left}
            exp_annotations: {summary: 'nut is drifting. shapeline alerts says where on the part.'}

  - name: a jump in rejects that ends
    interval: 1m
    input_series:
      - {series: 'shapeline_alert_active{job="shapeline",instance="a",kind="REJECTS",label="",camera="left"}', values: 1x5 stale}
    alert_rule_test:
      - {alertname: ShapelineRejects, eval_time: 8m, exp_alerts: []}
      - alertname: ShapelineRejects
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, camera: left}
            exp_annotations: {summary: 'shapeline turns more parts away than usual. See shapeline alerts and shapeline unknowns.'}

  - name: good parts get bin 0
    interval: 1m
    input_series:
      - {series: 'shapeline_gate_up{job="shapeline",instance="a"}', values: 1 0 1x8 0x9}
    alert_rule_test:
      - {alertname: ShapelineGoodPartsTurnedAway, eval_time: 4m, exp_alerts: []}
      - alertname: ShapelineGoodPartsTurnedAway
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline}
            exp_annotations: {summary: 'shapeline gives good parts bin 0, or cannot record what it gives. /health says why.'}

  - name: a camera falls silent
    interval: 1m
    input_series:
      - {series: 'shapeline_alert_active{job="shapeline",instance="a",kind="SILENT",label="",camera="left"}', values: _x10 1x20}
    alert_rule_test:
      - {alertname: ShapelineCameraSilent, eval_time: 5m, exp_alerts: []}
      - alertname: ShapelineCameraSilent
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, camera: left}
            exp_annotations: {summary: 'The camera left has stopped sending parts.'}

  - name: the watch stays down
    interval: 1m
    input_series:
      - {series: 'shapeline_watch_up{job="shapeline",instance="a"}', values: 0 0 1x8 0x19}
    alert_rule_test:
      - {alertname: ShapelineWatchDown, eval_time: 3m, exp_alerts: []}
      - alertname: ShapelineWatchDown
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, instance: a}
            exp_annotations: {summary: 'The watch on a has a trouble, so a drift may go unseen.'}

  - name: one link of two fails
    interval: 1m
    input_series:
      - {series: 'shapeline_link_up{job="shapeline",instance="a",link="mqtt"}', values: 1x10 0x19}
      - {series: 'shapeline_link_up{job="shapeline",instance="a",link="modbus"}', values: 1x30}
    alert_rule_test:
      - {alertname: ShapelineLinkDown, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineLinkDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline, instance: a, link: mqtt}
            exp_annotations: {summary: 'The mqtt link of a is in trouble.'}

  - name: late results, and not a restart of the counter
    interval: 1m
    input_series:
      - {series: 'shapeline_late_total{job="shapeline",instance="a",link="modbus"}', values: 7x10 0 2x18}
    alert_rule_test:
      - {alertname: ShapelineLateResults, eval_time: 11m, exp_alerts: []}
      - alertname: ShapelineLateResults
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: warning, job: shapeline, link: modbus}
            exp_annotations: {summary: 'Results were too late for modbus, and went out as bin 0.'}

  - name: the queue overruns
    interval: 1m
    input_series:
      - {series: 'shapeline_modbus_dropped_total{job="shapeline",instance="a"}', values: 0x10 1+9x19}
      - {series: 'shapeline_opcua_dropped_total{job="shapeline",instance="a"}', values: 0x10 1+9x19}
    alert_rule_test:
      - {alertname: ShapelineModbusDropped, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineModbusDropped
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline, instance: a}
            exp_annotations: {summary: 'The PLC does not take its results from a, and the queue has lost some.'}
      - {alertname: ShapelineOpcUaDropped, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineOpcUaDropped
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline, instance: a}
            exp_annotations: {summary: 'The PLC does not take its results from a by OPC UA, and the queue has lost some.'}

  - name: contours are lost during an outage
    interval: 1m
    input_series:
      - {series: 'shapeline_mqtt_dropped_total{job="shapeline",instance="a"}', values: 0x10 30x19}
    alert_rule_test:
      - {alertname: ShapelineMqttDropped, eval_time: 10m, exp_alerts: []}
      - alertname: ShapelineMqttDropped
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, job: shapeline, instance: a}
            exp_annotations: {summary: 'a has lost contours from MQTT.'}
