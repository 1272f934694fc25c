/// The exit statuses that scripts rely on.
enum ExitStatus: Int32 {
    case done = 0
    case failed = 1
    case usage = 2
    case incomplete = 3
    case cancelled = 130
}
