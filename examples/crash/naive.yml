# Charges, and then stores that it has charged.
# A crash between the two charges again.
apiVersion: heddle/v1
kind: CrashTest
name: naive checkout
finding: a crash just after the charge repeats it
depth: 2
workflow:
  - write: accepted
  - effect: charge
    guard: none
  - write: receipt
