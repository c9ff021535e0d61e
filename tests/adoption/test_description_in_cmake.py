"""ferrule_generate takes an OpenAPI description in YAML, and follows the files that it refers to."""

from support.consumer import FIND_PACKAGE, ConsumerTest, replace
from support.places import ROOT

FILES = {
    "api.yaml": """
openapi: 3.0.3
components:
  schemas:
    Reading:
      type: object
      properties:
        kpa: {$ref: pressure.json}
        filter: {type: string, format: regex}
    Unused: {$ref: missing.yaml}
""",
    "options.yaml": "/components/schemas/Reading/properties/filter: {capacity: 8}",
}


class DescriptionInCMake(ConsumerTest):
    def test_a_subset_with_options(self):
        project = self.example("cmake")
        for name, text in FILES.items():
            (project / name).write_text(text)
        lists, main = project / "CMakeLists.txt", project / "main.c"
        replace(lists, FIND_PACKAGE, f'add_subdirectory("{ROOT}" ferrule EXCLUDE_FROM_ALL)')
        replace(
            lists,
            "reading.json",
            "api.yaml ONLY Read* OPTIONS options.yaml ASSERT_FORMATS SKIP_FORMATS regex",
        )
        replace(main, '#include "reading.h"', '#include "api.h"')
        replace(main, "reading value", "api_reading value")
        replace(main, "reading_parse", "api_reading_parse")
        self.check_cmake_example(project)
