# Push the image to your registry, set `image` below, then: kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fractald
  labels: &labels
    app.kubernetes.io/name: fractald
spec:
  # The autoscaler owns the number of replicas.
  selector:
    matchLabels: *labels
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Service links would add FRACTALD_* variables that are not settings.
      enableServiceLinks: false
      # The pause before SIGTERM, the 8 s drain, and a margin.
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: fractald
          image: fractald:0.5.0
          env:
            - name: FRACTALD_WORKERS
              value: "2"
            - name: FRACTALD_LOG_FORMAT
              value: json
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              cpu: "2"
              memory: 1Gi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 5
            timeoutSeconds: 2
          # A replica with every connection taken answers late, and that is no reason to restart it.
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 20
            timeoutSeconds: 15
          lifecycle:
            # Keeps serving until the Service has stopped sending here. Needs Kubernetes 1.30.
            preStop:
              sleep:
                seconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: fractald
spec:
  selector:
    app.kubernetes.io/name: fractald
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: fractald
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: fractald
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
