about: Job postings
from: [job_title, description]
fields:
  - {name: benefits, type: quote, many: true, ask: Each benefit besides the pay}
  - {name: headcount, type: number, ask: How many people will be hired}
  - {name: internship, type: boolean, ask: Whether the job is an internship}
  - {name: remote, type: boolean, ask: Whether some or all of the work can be done from home}
  - {name: deadline, type: time, ask: When applications close}
