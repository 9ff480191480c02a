-- examples/lighthouse in the stock player. examples/love/run starts it.
require("talewick.love").run "game"
