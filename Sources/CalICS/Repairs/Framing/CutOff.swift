/// A file that breaks off. Its complete components are read, and an unfinished one is skipped.
enum CutOff {
    static func skipUnfinished(_ name: String, begunAt line: Int, in outline: inout Outline) {
        outline.log.add(.cutOff, line, "the file is cut off inside this \(name), which was skipped; get it again")
        outline.cutOffLine = line
        if name != "VTIMEZONE" {
            outline.skippedCount += 1
        }
    }

    static func noteUnendedCalendar(lastLine line: Int, in outline: inout Outline) {
        outline.log.add(.cutOff, line, "the file ends without END:VCALENDAR, so it may be cut off; get it again")
        outline.cutOffLine = line
    }
}
