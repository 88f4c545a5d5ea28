about: Notices that invite bids for a contract
from: [title, content]
fields:
  - {name: buyer, type: quote, ask: "The body that buys, not its agent"}
  - {name: reference, type: quote, ask: The project's or the notice's code}
  - {name: budget, type: money, ask: "The budget of the whole project, or else its price limit"}
  - {name: deadline, type: time, ask: When bids must be in}
  - name: kind
    type: choice
    of:
      goods: Equipment and supplies
      works: Building and repairs
      services: Any other work
  - {name: conditions, type: passage, ask: The qualifications that a bidder needs}
  - name: lots
    type: object
    many: true
    ask: Each thing that is bought in a stated quantity
    fields:
      - {name: item, type: quote}
      - {name: quantity, type: number}
