import Foundation

extension DisplayList {
    /// The drawing as a self-contained SVG document. The same drawing always gives the same bytes.
    public var svg: String {
        var renderer = SVGRenderer()
        replay(into: &renderer)

        let width = size.width.svg
        let height = size.height.svg
        return """
            <?xml version="1.0" encoding="UTF-8"?>
            <svg xmlns="http://www.w3.org/2000/svg" \
            width="\(width)pt" height="\(height)pt" viewBox="0 0 \(width) \(height)" \
            role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linejoin="round">
            <title>\(title.svg)</title>
            \(renderer.body)</svg>

            """
    }
}
