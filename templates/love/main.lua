require("talewick.love").run("@PROJECT@")
