# repo2docker's own recipes stop short of Python 3.15.
FROM python:3.15.1-slim

# Binder sets these, and requires a user who is not root and who owns their home folder.
ARG NB_USER=jovyan
ARG NB_UID=1000
ENV HOME=/home/${NB_USER}
RUN useradd --create-home --uid ${NB_UID} ${NB_USER}
USER ${NB_USER}
WORKDIR ${HOME}

COPY --chown=${NB_UID} . ${HOME}/source
RUN python -m venv .venv
ENV PATH=${HOME}/.venv/bin:${PATH}
# Binder starts JupyterLab; repo2docker on one's own computer starts Notebook.
RUN pip install --no-cache-dir "./source[lab]" notebook

# Students see only their copy of the lessons: the source holds the homework's solutions.
RUN mlbio-lab mlbio-course --no-launch && python source/binder/configure.py mlbio-course
# Index the fonts now, and not while the first student waits.
RUN python -c "import matplotlib.font_manager"

CMD ["jupyter", "lab", "--ip=0.0.0.0", "--no-browser"]
