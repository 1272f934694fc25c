import CalKit
import CalSupport

extension Option {
    fileprivate static let repair: Option = Option("repair", help: "Make the store's indexes and readings anew")
    fileprivate static let strict: Option = Option(
        "strict", help: "Also report what can be read, but breaks RFC 5545 or RFC 5546")
}

extension Command {
    static let check: Command = Command(
        name: "check",
        summary: "Say what is wrong in .ics files, or in the store",
        operands: Operands("[PATH…]", count: 0...Int.max, kind: .path),
        options: [.strict, .repair],
        details: """
            Files are not imported. With no PATH it verifies the store, and --repair makes
            anew all that can be worked out from the events' text. It exits with 3 if
            anything is wrong.
            """,
        example: "check work.ics",
        run: checkFilesOrStore
    )
}

private func checkFilesOrStore(_ context: Context) throws {
    let paths = context.arguments.operands + context.arguments.values(of: .file)
    guard !paths.isEmpty else { return try checkStore(context) }
    guard !context.arguments.has(.repair) else {
        throw Failure.usage(
            "--repair is for the store, and takes no file; `cal-tool export --file` writes a mended one")
    }
    try checkFiles(paths, context)
}

private func checkStore(_ context: Context) throws {
    guard !context.arguments.has(.strict) else {
        throw Failure.usage("--strict is for files, as in `cal-tool check --strict invitation.ics`")
    }

    let isRepair = context.arguments.has(.repair)
    let report = try isRepair ? context.store.repair() : context.store.verify()
    let path = context.storePath
    if !report.faults.isEmpty {
        context.console.status = .incomplete
    }

    if context.wantsJSON {
        let warnings = report.faults.map { fault -> JSON in
            ["file": .string(path), "line": .number(0), "message": .string(fault), "kind": .string("damagedStore")]
        }
        return try context.console.write(json: ["events": .number(report.eventCount), "warnings": .array(warnings)])
    }

    for fault in report.faults {
        context.console.note("\(path): \(fault)")
    }
    try context.console.say(verdict(on: report, isRepair: isRepair))
}

private func verdict(on report: StoreReport, isRepair: Bool) -> String {
    let events = report.eventCount.counted("event")
    let faults = report.faults.count.counted("fault")
    switch (isRepair, report.faults.isEmpty) {
    case (false, true): return "\(events) in the store, nothing wrong."
    case (false, false): return "The store has \(faults); try `cal-tool check --repair`, or restore a backup."
    case (true, true): return "Rebuilt the store: \(events), nothing wrong."
    case (true, false): return "Rebuilt the store: \(events), and \(faults) that it could not put right."
    }
}

private func checkFiles(_ paths: [String], _ context: Context) throws {
    let report = try report(on: context.load(paths), in: context)
    if !report.warnings.isEmpty {
        context.console.status = .incomplete
    }

    if context.wantsJSON {
        let warnings = report.warnings.map { JSON($0) }
        try context.console.write(json: ["events": .number(report.eventCount), "warnings": .array(warnings)])
    } else {
        context.console.report(report)
        try context.console.say("\(report.eventCount.counted("event")), \(verdict(on: report)).")
    }
}

private func report(on inputs: [ICSInput], in context: Context) throws -> ImportReport {
    guard context.arguments.has(.strict) else { return try ICSFile.check(inputs, zones: context.zones) }
    return try ICSFile.checkStrictly(inputs, zones: context.zones)
}

private func verdict(on report: ImportReport) -> String {
    guard !report.warnings.isEmpty else { return "nothing wrong" }
    return report.warnings.count.counted("warning")
}
