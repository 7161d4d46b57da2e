openapi: 3.1.0
info:
  title: Shapeline
  version: "1"
  description: The routes that stay compatible between releases. Those under /page/ belong to the live page, and are not among them.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: .
paths:
  /parts:
    post:
      operationId: sortParts
      summary: Sorts a shape record, or the parts in a photo
      description: >-
        Each part goes through the line's topics like any other, so it is recorded, and reaches MQTT and Modbus too.
        The parameters fill in what a record leaves out. After any status but 200, turn the part away.
      security:
        - token: []
      parameters:
        - name: id
          in: query
          description: The part's name, by default a random one. A photo's parts are ID#1, ID#2 and so on, if there are several.
          schema: {type: string, maxLength: 1000}
        - name: trigger
          in: query
          description: The PLC's number for the part or the photo.
          schema: {type: string, maxLength: 1000}
        - name: camera
          in: query
          description: The calibration on the line that corrects the pixels, and says how to trace them.
          schema: {type: string, maxLength: 1000}
        - name: mmPerUnit
          in: query
          description: Millimetres in a pixel, instead of a camera.
          schema: {type: number, exclusiveMinimum: 0}
        - name: capturedAt
          in: query
          description: When the part was seen, by default now. The deadline counts from it.
          schema: {type: string, format: date-time}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ShapeRecord"}
          image/*:
            schema: {type: string, contentMediaType: application/octet-stream}
      responses:
        "200":
          description: An answer for each part. An empty photo has one too.
          content:
            application/json:
              schema:
                type: array
                minItems: 1
                items: {$ref: "#/components/schemas/Answer"}
        "400": {description: The body or a parameter is malformed., content: {text/plain: {}}}
        "401": {description: "The token is missing or wrong, or the line has none.", content: {text/plain: {}}}
        "413": {description: "Over 8 MiB of record or 32 MiB of image, over 1,000 parts, or too many pixels for the heap.", content: {text/plain: {}}}
        "415": {description: The Content-Type is neither of the two., content: {text/plain: {}}}
        "429": {description: Too much is under way. Nothing was recorded., content: {text/plain: {}}}
        "503": {description: The line is not sorting., content: {text/plain: {}}}
        "504": {description: "The parts were recorded, but not answered within 30 s.", content: {text/plain: {}}}
  /live:
    get:
      operationId: live
      summary: Whether the process should be left running
      responses:
        "200": {description: It should., content: {text/plain: {}}}
        "503": {description: Only a restart can help., content: {text/plain: {}}}
  /ready:
    get:
      operationId: ready
      summary: Whether contours are being answered
      responses:
        "200": {description: They are. Each further line names a trouble beside the sorting., content: {text/plain: {}}}
        "503": {description: "They are not, for the reason on the first line.", content: {text/plain: {}}}
  /health:
    get:
      operationId: health
      summary: Whether the sorting, every link to the plant and the watch are all well
      responses:
        "200": {description: They are., content: {text/plain: {}}}
        "503": {description: Each line after the first names a trouble., content: {text/plain: {}}}
  /metrics:
    get:
      operationId: metrics
      summary: The series for Prometheus
      responses:
        "200": {description: In Prometheus's text format., content: {text/plain: {}}}
  /topology:
    get:
      operationId: topology
      summary: Kafka Streams' description of the sorting topology
      responses:
        "200": {description: The description., content: {text/plain: {}}}
        "503": {description: The service is starting., content: {text/plain: {}}}
  /openapi.json:
    get:
      operationId: openapi
      summary: This description
      responses:
        "200": {description: As JSON., content: {application/json: {schema: {type: object}}}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The setting http.token.}
  schemas:
    Pair: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
    Ring: {type: array, items: {$ref: "#/components/schemas/Pair"}, description: "[[x, y], ...], x right and y down."}
    ShapeRecord:
      type: object
      required: [points]
      properties:
        id: {type: string, maxLength: 1000}
        points: {$ref: "#/components/schemas/Ring"}
        holes: {type: array, maxItems: 2000, items: {$ref: "#/components/schemas/Ring"}}
        mmPerUnit: {type: number, exclusiveMinimum: 0}
        camera: {type: string}
        frame: {$ref: "#/components/schemas/Pair", description: "The image's [width, height]."}
        pixelGrid: {$ref: "#/components/schemas/Pair", description: "[step, inset]."}
        capturedAt: {type: string, format: date-time}
        attributes:
          type: object
          maxProperties: 1000
          additionalProperties: {type: string}
          description: Text that comes back in the answer. trigger is the PLC's number for the part.
    Answer:
      type: object
      description: >-
        What 'send --wait --format jsonl' prints, with late. schemas/match.avsc describes every field. A dead letter has the
        fields of schemas/decision.avsc instead.
      required: [id, verdict, bin, late]
      properties:
        id: {type: [string, "null"]}
        verdict: {type: string, enum: [MATCHED, AMBIGUOUS, OUT_OF_TOLERANCE, UNKNOWN, INVALID, DEAD_LETTER]}
        label: {type: [string, "null"]}
        bin: {type: integer, minimum: 0, maximum: 65535, description: Where the part goes. 0 turns it away.}
        late: {type: boolean, description: Whether it is past the deadline. The bin is then 0.}
        recipe: {type: [string, "null"]}
        cause: {type: [string, "null"]}
        reason: {type: [string, "null"]}
        world:
          type: [object, "null"]
          properties: {x: {type: number}, y: {type: number}, rotationDeg: {type: number}}
        measurements:
          type: array
          items:
            type: object
            properties: {name: {type: string}, value: {type: [number, "null"]}, ok: {type: boolean}}
        attributes:
          type: [object, string, "null"]
          description: "The contour's, with part and parts for a photo. In a dead letter, as the text of a JSON object."
        galleryRevision: {type: [integer, "null"]}
