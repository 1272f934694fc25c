import CalKit
import CalSupport

extension Option {
    static let svg: Option = Option(
        "svg", "PATH", kind: .path, help: "Draw a page to print into this SVG file; - is stdout")
    fileprivate static let theme: Option = Option(
        "theme", "light|dark", kind: .choice(SheetStyle.Theme.allCases.map(\.rawValue)), help: "The colours of --svg")
    fileprivate static let paper: Option = Option(
        "paper", "a4|letter", kind: .choice(SheetStyle.Paper.allCases.map(\.rawValue)),
        help: "The paper of --svg; else the locale's")

    /// The options of a command that draws.
    static let drawing: [Option] = [.svg, .theme, .paper]
}

extension Context {
    /// How the locales end whose countries print on letter paper.
    private static let letterRegions: [String] = ["_US", "_CA", "_MX"]

    /// Writes the drawing if `--svg` asks for one, and tells whether it did.
    func writeDrawing(_ draw: (SheetStyle) throws -> DisplayList) throws -> Bool {
        guard let path = arguments[.svg] else {
            guard !arguments.has(.theme), !arguments.has(.paper) else {
                throw Failure.usage("--theme and --paper go with --svg PATH")
            }
            return false
        }

        let drawing = try draw(sheetStyle())
        try write(svg: Array(drawing.svg.utf8), to: path)
        return true
    }

    private func sheetStyle() throws -> SheetStyle {
        let defaultPaper = try paperOfLocale()
        let paper = arguments[.paper].flatMap(SheetStyle.Paper.init)
        let theme = arguments[.theme].flatMap(SheetStyle.Theme.init)
        return SheetStyle(paper: paper ?? defaultPaper, theme: theme ?? .light)
    }

    private func paperOfLocale() throws -> SheetStyle.Paper {
        let usesLetter = try Self.letterRegions.contains(where: locale.identifier.hasSuffix)
        guard usesLetter else { return .a4 }
        return .letter
    }

    private func write(svg bytes: [UInt8], to path: String) throws {
        if path == "-" {
            guard !wantsJSON else {
                throw Failure.usage("--json and --svg - both want standard output; give --svg a path")
            }
            try console.write(bytes: bytes)
            return
        }

        try requireNotStore(path)
        let contents = try FileSystem.contents(of: path)
        guard !contents.isDatabase, contents != .iCalendar else {
            throw Failure.failed("\(path) is a calendar or a database, and was left untouched; choose another file")
        }

        try FileSystem.replace(path) { file in
            try file.write(bytes)
        }
        if !wantsJSON {
            try console.say("Wrote \(path).")
        }
    }
}
