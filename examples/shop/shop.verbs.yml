apiVersion: heddle/v1
kind: Provider
name: shop
verbs:
  start:
    do:
      - {run: process.start, with: shop}
      - run: wait_until
        with:
          probe: {run: http.get, with: /health}
          equals: 200
          timeout: 60
          interval: 0.05

  # Forgets all orders, and puts lamps on the shelf.
  stock:
    params: [count]
    do:
      - run: http.post
        with:
          path: /reset
          body: {sku: lamp, count: "${.params.count}"}

  orders:
    probe:
      run: sql.query
      with: select count(*) as n from orders
      read: .[0].n
