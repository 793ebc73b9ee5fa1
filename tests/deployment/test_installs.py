"""Install without the checkout, and run a lesson. Only the dependencies are borrowed."""

import nbformat
import pytest

BUILD = {
    "wheel": "pip wheel -q --no-deps ../source",
    "git": """cp -r ../source clone && cd clone && git init -q && git add . &&
        git -c user.name=Test -c user.email=test@example.org commit -qm Course""",
}
TARGET = {"wheel": "mlbio_lab-*-py3-none-any.whl", "git": '"mlbio_lab @ git+file://$PWD/clone"'}
SITE = "python -c 'import site; print(site.getsitepackages()[0])'"


@pytest.mark.parametrize("way", BUILD)
def test_a_lesson_runs(image, way):
    folder = image.home / way
    image.run(f"mkdir {folder} && cd {folder} && {BUILD[way]}")
    image.run(
        f"""python -m venv --without-pip env
        pip --python env/bin/python install -q --no-deps {TARGET[way]}
        rm -rf clone
        {SITE} > $(env/bin/{SITE})/dependencies.pth
        env/bin/mlbio-lab mine --no-launch""",
        folder,
    )
    assert (folder / "env/share/jupyter/labextensions/mlbio-lab/entry.js").is_file()

    (path,) = (folder / "mine").glob("00_*.ipynb")
    lesson = nbformat.read(path, as_version=4)
    lesson.cells.append(nbformat.v4.new_code_cell("import mlbio_lab; print(mlbio_lab.__file__)"))
    nbformat.write(lesson, path)
    image.run(f"env/bin/python -m nbconvert --to notebook --execute --inplace {path}", folder)
    cells = nbformat.read(path, as_version=4).cells
    assert cells[-1].outputs[0].text.startswith(str(folder / "env"))
    assert "vnd.jupyter.widget-view" in path.read_text()
