runtime syntax/quad.vim
