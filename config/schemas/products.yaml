about: Product listings from shops and marketplaces
from: [title, content]
fields:
  - {name: brand, type: quote, ask: "The maker's brand name, without the model"}
  - {name: price, type: money, ask: "What the product costs now, without delivery"}
  - {name: stock, type: number, ask: How many are left for sale}
  - name: category
    type: choice
    of: [electronics, kitchen, clothing, furniture, sports, toys, tools]
  - {name: used, type: boolean, ask: Whether the product is second-hand or refurbished}
  - {name: colours, type: quote, many: true, ask: Each colour that it is sold in}
