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
    /// Writes the drawing if `--svg` asks for one, and tells whether it did.
    func writeDrawing(_ draw: (SheetStyle) throws -> DisplayList) throws -> Bool {
        guard let path = arguments[.svg] else {
            guard !arguments.has(.theme), !arguments.has(.paper) else {
                throw Failure.usage("--theme and --paper go with --svg PATH")
            }
            return false
        }
        let usesLetter = try ["_US", "_CA", "_MX"].contains(where: locale.identifier.hasSuffix)
        let style = SheetStyle(
            paper: arguments[.paper].flatMap(SheetStyle.Paper.init) ?? (usesLetter ? .letter : .a4),
            theme: arguments[.theme].flatMap(SheetStyle.Theme.init) ?? .light)
        let bytes = Array(try draw(style).svg.utf8)
        if path == "-" {
            guard !wantsJSON else {
                throw Failure.usage("--json and --svg - both want standard output; give --svg a path")
            }
            try console.write(bytes: bytes)
        } else {
            try requireNotStore(path)
            try FileSystem.replace(path) { try $0.write(bytes) }
            if !wantsJSON { try console.say("Wrote \(path).") }
        }
        return true
    }
}
